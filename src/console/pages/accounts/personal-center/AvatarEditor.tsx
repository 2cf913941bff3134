import { useMutation } from '@tanstack/react-query';
import { Alert, Avatar, Button, Flex } from 'antd';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { clearAvatar, setAvatar } from '../../../../contract/accounts/profile';
import { MIB } from '../../../../contract/files/files';
import { refetchTopics } from '../../../kit/api/cache';
import { call } from '../../../kit/api/client';
import { useAction } from '../../../kit/api/hooks';
import { Cropper } from '../../../kit/crop/Cropper';
import { Dialog } from '../../../kit/dialog/Dialog';
import { useDialog, useDialogHost } from '../../../kit/dialog/use-dialog';
import { showError } from '../../../kit/feedback';
import { Icon } from '../../../kit/icons/Icon';
import { useText } from './text';

/** The size limit of the picture before cropping. Only the small cropped one is sent. */
const MAX_CHOSEN_MIB = 30;
const SIDE_PX = 256;

function upload(picture: Blob): Promise<unknown> {
  const form = new FormData();
  form.append('file', picture, 'avatar.png');
  return call(setAvatar, form, { quiet: true });
}

function CropDialog({ file }: { file: File }): ReactNode {
  const t = useText();
  const { close } = useDialogHost();
  const [src, setSrc] = useState<string>();
  const [cropped, setCropped] = useState<Blob>();
  const saving = useMutation({
    mutationFn: upload,
    onSuccess() {
      refetchTopics();
      close();
    },
  });
  useEffect(() => {
    const url = URL.createObjectURL(file);
    setSrc(url);
    return () => URL.revokeObjectURL(url);
  }, [file]);

  return (
    <Dialog
      title={t('cropAvatar')}
      okText={t('save')}
      cancelText={t('cancel')}
      okButtonProps={{ disabled: !cropped }}
      confirmLoading={saving.isPending}
      onOk={() => cropped && saving.mutate(cropped)}
    >
      <Flex vertical align="center" gap="middle">
        {src && <Cropper src={src} aspect={1} round maxSidePx={SIDE_PX} onCrop={setCropped} />}
        {saving.error && <Alert type="error" showIcon title={saving.error.message} />}
      </Flex>
    </Dialog>
  );
}

export function AvatarEditor({ avatar }: { avatar: string | null }): ReactNode {
  const t = useText();
  const dialog = useDialog();
  const clearing = useAction(clearAvatar);
  const chooser = useRef<HTMLInputElement>(null);

  function crop(input: HTMLInputElement): void {
    const file = input.files?.[0];
    // Clear the input, or choosing the same file again would fire no event.
    input.value = '';
    if (file && file.size > MAX_CHOSEN_MIB * MIB) showError(t('tooLarge', { size: `${MAX_CHOSEN_MIB} MiB` }));
    else if (file) dialog.show(<CropDialog file={file} />);
  }

  return (
    <Flex vertical align="center" gap="small">
      <Avatar size={88} src={avatar ?? undefined} alt={t('avatar')} icon={<Icon name="user-3-fill" />} />
      <input ref={chooser} type="file" accept="image/*" hidden onChange={({ target }) => crop(target)} />
      <Button size="small" onClick={() => chooser.current?.click()}>
        {t('changeAvatar')}
      </Button>
      {avatar && (
        <Button type="link" size="small" loading={clearing.isPending} onClick={() => clearing.mutate()}>
          {t('removeAvatar')}
        </Button>
      )}
      {dialog.element}
    </Flex>
  );
}
