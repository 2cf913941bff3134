import type { OCPP20 } from 'typed-ocpp';
import { handle } from '../ocpp-j/dialect';
import { HEARTBEAT_SECONDS } from '../ocpp-j/liveness';
import { setVariable } from './variables';

export const bootNotification = handle<OCPP20.BootNotificationRequest, OCPP20.BootNotificationResponse>(
  ['chargingStation', 'reason'],
  async (pile, message) => {
    message.expect('chargingStation', 'reason');
    const station = message.object('chargingStation');
    const isNew = await pile.boot({
      vendor: station.text('vendorName', 50),
      model: station.text('model', 20),
      serialNumber: station.text('serialNumber', 25),
      firmware: station.text('firmwareVersion', 50),
      iccid: station.object('modem').text('iccid', 20),
    });
    // Readings on every quarter hour fall on the edges of the price bands. Asked once, so that a later choice stands.
    if (isNew) void setVariable(pile, 'AlignedDataCtrlr.Interval', '900');
    return { status: 'Accepted', currentTime: new Date().toISOString(), interval: HEARTBEAT_SECONDS };
  },
);
