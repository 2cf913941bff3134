import { Button, Input } from 'antd';
import type { ReactNode } from 'react';
import { recordContact } from '../../../contract/work-orders/work-order-steps';
import { reachSite, type WorkOrder } from '../../../contract/work-orders/work-orders';
import { useAction } from '../../kit/api/hooks';
import { Can } from '../../kit/Can';
import { Field } from '../../kit/form/EndpointForm';
import { FormDialog } from '../../kit/form/FormDialog';
import { dateMinute } from '../../kit/format';
import { Icon } from '../../kit/icons/Icon';
import { NoteField } from './step-parts';
import { useText } from './text';

/** The map app opens from this address on a phone, and its site on anything else. */
const MAP_SEARCH = 'https://uri.amap.com/search';

/** One tap to call the customer or to drive there. The server logs each. */
export function ReachButtons({ id }: { id: number }): ReactNode {
  const t = useText();
  const reach = useAction(reachSite, { announce: false });
  const linkOf = (how: 'call' | 'navigate', value: string): string =>
    how === 'call' ? `tel:${value}` : `${MAP_SEARCH}?${new URLSearchParams({ keyword: value, callnative: '1' })}`;
  const { data, variables } = reach;
  return (
    <Can need={reachSite}>
      {(['call', 'navigate'] as const).map((how) => (
        <Button
          key={how}
          icon={<Icon name={how === 'call' ? 'phone-line' : 'navigation-line'} />}
          loading={reach.isPending && variables?.how === how}
          onClick={() =>
            reach.mutate(
              { id, how },
              {
                onSuccess: ({ value }) =>
                  window.open(linkOf(how, value), how === 'call' ? '_self' : '_blank', 'noreferrer'),
              },
            )
          }
        >
          {t(how)}
        </Button>
      ))}
      {/* For a browser that blocks the window, and a computer that cannot dial. */}
      {data && variables && (
        <a
          href={linkOf(variables.how, data.value)}
          target={variables.how === 'call' ? undefined : '_blank'}
          rel="noreferrer"
        >
          {data.value}
        </a>
      )}
    </Can>
  );
}

/** The time is typed in the phone's own picker, and is business time. */
export function ContactDialog({ order: { id, appointmentAt } }: { order: WorkOrder }): ReactNode {
  const t = useText();
  return (
    <FormDialog
      title={t('contact')}
      endpoint={recordContact}
      fixed={{ id }}
      initial={{ appointmentAt: appointmentAt && dateMinute(appointmentAt).replace(' ', 'T') }}
      draftKey={`contact-${id}`}
    >
      <Field name="appointmentAt" label={t('appointment')} extra={t('contactHelp')}>
        <Input type="datetime-local" />
      </Field>
      <NoteField />
    </FormDialog>
  );
}
