import { type ReactNode, useState } from 'react';
import type { MyWork } from '../../contract/owner-app/service';
import { stagesOf } from '../../contract/work-orders/work-steps';
import { KIND_NAMES } from '../../contract/work-orders/work-words';
import { atServer, useDoing, useRead } from '../kit/api';
import { language, t } from '../kit/device';
import { Choice, Field, PictureButton } from '../kit/form';
import { day, moment } from '../kit/format';
import { Card, Loaded, Note, Screen } from '../kit/layout';
import { ServicePhone } from '../kit/ServicePhone';
import { Ask, SheetButton } from '../kit/sheet';
import { FaultSheet, sendPhotos } from './FaultSheet';
import { WorkMoney } from './WorkMoney';
import './service.css';

function RateSheet({ work }: { work: MyWork }): ReactNode {
  const [rating, setRating] = useState(work.rating ?? 0);
  const [note, setNote] = useState('');
  return (
    <Ask title={t('提交评价', 'Send the rating')} call="rate" input={{ id: work.id, rating, note }}>
      <Choice
        label={t('几颗星', 'Stars')}
        options={[1, 2, 3, 4, 5].map((stars) => [stars, `${stars} ★`])}
        value={rating}
        onChange={setRating}
      />
      <Field
        name="note"
        label={t('想说的话（可不填）', 'A comment (optional)')}
        maxLength={300}
        value={note}
        onChange={setNote}
      />
    </Ask>
  );
}

/** Each stage as a step, which reads the same before and after it is taken. */
export const stepName = (stage: MyWork['stage']): string =>
  ({
    dispatch: t('受理', 'Received'),
    survey: t('勘测', 'Survey'),
    install: t('安装', 'Fitting'),
    repair: t('维修', 'Repair'),
    acceptance: t('审核', 'Checks'),
    done: t('完成', 'Done'),
    cancelled: t('已取消', 'Cancelled'),
  })[stage];

function WorkCard({ work }: { work: MyWork }): ReactNode {
  const { id, kind, stage, endedAt, rating, photos } = work;
  const sending = useDoing((files: File[]) => sendPhotos(id, files));
  const stages = stagesOf(kind);
  return (
    <Card title={`${KIND_NAMES[kind][language()]} #${id}`}>
      {stage === 'cancelled' ? (
        <Note>{stepName(stage)}</Note>
      ) : (
        <ol className="stages">
          {stages.map((each, index) => (
            <li
              key={each}
              data-reached={index <= stages.indexOf(stage)}
              aria-current={each === stage ? 'step' : undefined}
            >
              {stepName(each)}
            </li>
          ))}
        </ol>
      )}
      <small>
        {[day(work.createdAt), work.pileCode, work.installerName, work.description].filter(Boolean).join(' · ')}
      </small>
      {work.additions.length > 0 && (
        <small>{t(`您补充了：${work.additions.join('；')}`, `You added: ${work.additions.join('; ')}`)}</small>
      )}
      {work.isPaused && (
        <Note tone="warning">{t('工单已暂停，详情请问客服', 'It is paused. Customer service can say why')}</Note>
      )}
      {work.appointmentAt && !endedAt && (
        <Note tone="good">
          {t(`预约上门：${moment(work.appointmentAt)}`, `Appointment: ${moment(work.appointmentAt)}`)}
        </Note>
      )}
      {stage !== 'cancelled' && <WorkMoney work={work} />}
      {photos.length > 0 && (
        <div className="pictures">
          {photos.map(({ url }) => (
            <img key={url} src={atServer(url)} alt={t('故障照片', 'The fault')} />
          ))}
        </div>
      )}
      {kind === 'repair' && !endedAt && (
        <PictureButton
          label={sending.isPending ? t('正在上传…', 'Sending…') : t('补充照片', 'Add photos')}
          multiple
          onPick={sending.mutate}
        />
      )}
      {sending.error && <Note tone="bad">{sending.error.message}</Note>}
      {stage === 'done' && (
        <SheetButton
          label={
            rating
              ? t(`已评 ${rating} 星，修改`, `You gave ${rating} ★. Change it`)
              : t('评价这次服务', 'Rate the work')
          }
        >
          <RateSheet work={work} />
        </SheetButton>
      )}
    </Card>
  );
}

export function ServicePage(): ReactNode {
  const codes = useRead('piles').data?.list.flatMap(({ role, code }) => (role === 'owner' ? code : [])) ?? [];
  return (
    <Screen title={t('安装和维修', 'Installation and repairs')} back="/me">
      <Loaded query={useRead('work', undefined, { everyMs: 30_000 })}>
        {({ list }) =>
          list.length ? (
            list.map((work) => <WorkCard key={work.id} work={work} />)
          ) : (
            <p className="quiet">{t('还没有安装或维修的记录', 'No installation or repair is on record')}</p>
          )
        }
      </Loaded>
      {codes.length > 0 && (
        <SheetButton label={t('报修', 'Report a fault')} look="main">
          <FaultSheet codes={codes} />
        </SheetButton>
      )}
      <ServicePhone />
    </Screen>
  );
}
