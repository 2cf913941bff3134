import { Button } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { ImportKind } from '../../../contract/imports/import-fields';
import { IMPORTS } from '../../../contract/imports/imports';
import { Can } from '../../kit/Can';
import { Icon } from '../../kit/icons/Icon';
import { useSay } from '../../kit/text';

/** Leads from a list to its import. */
export function ImportButton({ kind }: { kind: ImportKind }): ReactNode {
  const say = useSay();
  const navigate = useNavigate();
  return (
    <Can need={IMPORTS[kind].start}>
      <Button icon={<Icon name="upload-2-line" />} onClick={() => navigate(`/import/${kind}s`)}>
        {say({ zh: '导入', en: 'Import' })}
      </Button>
    </Can>
  );
}
