import { startPile, type VirtualPile } from '../../src/simulator/pile';
import { dialFor } from '../../src/simulator/protocols';
import { test as base } from './charging';

export const CAR = { needWh: 60_000, powerW: 7000 };

export interface Simulated extends VirtualPile {
  id: number;
  code: string;
  /** Connects a new device in its name, as after a power cut. */
  powerOn(): void;
}

interface Fixtures {
  /** Registers a 7 kW OCPP 1.6 pile, and connects the project's own simulator as it. */
  simulate(code: string, fields?: { model?: string } & Record<string, unknown>): Promise<Simulated>;
}

export const test = base.extend<Fixtures>({
  simulate: async ({ api }, use) => {
    const running: VirtualPile[] = [];
    const tariffId = (await api('/tariff/getList?name=湖北')).list[0].id;
    const { ocppUrl: url } = await api('/pile/getAccess');
    await use(async (code, { model = 'Nest 7', ...fields } = {}) => {
      const { id, password: key } = await api('/pile/doEdit', {
        code,
        protocol: 'ocpp1.6',
        ratedKw: 7,
        tariffId,
        ...fields,
      });
      const nameplate = { vendor: 'Test', model, firmware: '1.0.0' };
      function connect(): VirtualPile {
        const dial = dialFor('ocpp1.6', { url, code, key, nameplate, ratedW: 7000 });
        const device = startPile({ meterWh: 0, sampleMs: 1000, waitingCar: CAR }, dial);
        running.push(device);
        return device;
      }
      const pile: Simulated = { ...connect(), id, code, powerOn: () => void Object.assign(pile, connect()) };
      return pile;
    });
    await Promise.all(running.map((pile) => pile.close()));
  },
});
