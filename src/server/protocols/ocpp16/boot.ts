import type { OCPP16 } from 'typed-ocpp';
import { handle } from '../ocpp-j/dialect';
import { HEARTBEAT_SECONDS } from '../ocpp-j/liveness';

/** Readings on every quarter hour fall on the edges of the price bands. */
const ALIGNED_SAMPLES: OCPP16.ChangeConfigurationRequest = { key: 'ClockAlignedDataInterval', value: '900' };

export const bootNotification = handle<OCPP16.BootNotificationRequest, OCPP16.BootNotificationResponse>(
  [
    'chargePointVendor',
    'chargePointModel',
    'chargePointSerialNumber',
    'chargeBoxSerialNumber',
    'firmwareVersion',
    'iccid',
    'imsi',
    'meterType',
    'meterSerialNumber',
  ],
  async (pile, message) => {
    message.expect('chargePointVendor', 'chargePointModel');
    const isNew = await pile.boot({
      vendor: message.text('chargePointVendor', 20),
      model: message.text('chargePointModel', 20),
      serialNumber: message.text('chargePointSerialNumber', 25) ?? message.text('chargeBoxSerialNumber', 25),
      firmware: message.text('firmwareVersion', 50),
      iccid: message.text('iccid', 20),
    });
    // Ask only once, so that an installer's later choice stands. A refusal only makes the split into bands less exact.
    if (isNew) void pile.call('ChangeConfiguration', ALIGNED_SAMPLES);
    return { status: 'Accepted', currentTime: new Date().toISOString(), interval: HEARTBEAT_SECONDS };
  },
);
