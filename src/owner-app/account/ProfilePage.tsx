import { type ReactNode, useState } from 'react';
import { type Output, useRead } from '../kit/api';
import { t } from '../kit/device';
import { Field } from '../kit/form';
import { Card, Loaded, Row, Screen } from '../kit/layout';
import { ServicePhone } from '../kit/ServicePhone';
import { Ask, AskButton, SheetButton } from '../kit/sheet';

type Profile = Output<'profile'>;

function CarSheet(): ReactNode {
  const [plate, setPlate] = useState('');
  const [vin, setVin] = useState('');
  return (
    <Ask title={t('添加车辆', 'Add a car')} call="addCar" input={{ plate, vin }}>
      <Field name="plate" label={t('车牌', 'Plate')} required value={plate} onChange={setPlate} />
      <Field
        name="vin"
        label={t('车架号（可不填）', 'VIN (optional)')}
        help={t('添加后要更改或删除，请联系客服', 'Customer service can change or delete it later')}
        value={vin}
        onChange={setVin}
      />
    </Ask>
  );
}

function CardRow({
  card: { id, tag, label, blocked, mayUnblock, validUntil },
}: {
  card: Profile['cards'][number];
}): ReactNode {
  const blockedWords = mayUnblock ? t('已挂失', 'Blocked') : t('已被客服停用', 'Blocked by staff');
  return (
    <Row
      label={tag}
      detail={[label, blocked && blockedWords, validUntil && t(`至 ${validUntil}`, `until ${validUntil}`)]
        .filter(Boolean)
        .join(' · ')}
    >
      {(!blocked || mayUnblock) && (
        <AskButton
          title={blocked ? t('恢复', 'Unblock') : t('挂失', 'Block')}
          look="plain"
          danger={!blocked}
          call="blockCard"
          input={{ id, blocked: !blocked }}
        >
          {blocked
            ? t(`卡 ${tag} 又可以充电了`, `Card ${tag} can charge again`)
            : t(
                `卡 ${tag} 将不能再充电，找回后可以恢复。离线的桩要联网后才知道`,
                `Card ${tag} starts no more charges, until you unblock it. A pile that is offline learns this once it is back`,
              )}
        </AskButton>
      )}
    </Row>
  );
}

function Overview({ profile: { name, phone, cards, cars, others, unreadNotices } }: { profile: Profile }): ReactNode {
  return (
    <>
      <Card title={name}>
        <small>{phone}</small>
        {others.map((other) => (
          <Row
            key={other.id}
            label={other.name}
            detail={t(
              `同一手机号的另一份档案，${other.pileCount} 台桩`,
              `Another record with your phone. Piles: ${other.pileCount}`,
            )}
          >
            <AskButton title={t('切换', 'Switch')} look="plain" call="switchTo" input={{ id: other.id }}>
              {t(
                `改看 ${other.name} 的桩和账单，随时可以切换回来`,
                `You see the piles and bills of ${other.name}, until you switch back`,
              )}
            </AskButton>
          </Row>
        ))}
      </Card>
      <Card>
        <Row label={t('安装和维修', 'Installation and repairs')} to="/me/service" />
        <Row label={t('通知', 'Notices')} to="/me/notices">
          {unreadNotices || null}
        </Row>
        <Row label={t('设置和隐私', 'Settings and privacy')} to="/me/settings" />
      </Card>
      {cards.length > 0 && (
        <Card title={t('充电卡', 'Cards')}>
          {cards.map((card) => (
            <CardRow key={card.id} card={card} />
          ))}
        </Card>
      )}
      <Card title={t('车辆', 'Cars')}>
        {cars.map((car) => (
          <Row key={car.id} label={car.name} />
        ))}
        <SheetButton label={t('添加车辆', 'Add a car')} look="plain">
          <CarSheet />
        </SheetButton>
      </Card>
      <ServicePhone />
    </>
  );
}

export function ProfilePage(): ReactNode {
  return (
    <Screen title={t('我的', 'Me')}>
      <Loaded query={useRead('profile')}>{(profile) => <Overview profile={profile} />}</Loaded>
    </Screen>
  );
}
