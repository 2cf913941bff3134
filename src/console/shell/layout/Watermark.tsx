import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { useIsDark } from '../../kit/appearance';
import { useSession } from '../../kit/session';
import { useDisplayName } from '../widgets/useDisplayName';
import styles from './Layout.module.css';

const TILE = { width: 230, height: 80 };
const ANGLE_DEGREES = -20;
const CLOCK_CHECK_MS = 10_000;

function drawTile(name: string, time: string, grey: string): string {
  const canvas = Object.assign(document.createElement('canvas'), TILE);
  const pen = canvas.getContext('2d');
  if (!pen) return '';
  Object.assign(pen, { font: '15px sans-serif', fillStyle: grey, textAlign: 'center', textBaseline: 'middle' });
  pen.translate(TILE.width / 2, TILE.height / 2);
  pen.rotate((ANGLE_DEGREES * Math.PI) / 180);
  pen.fillText(name, 0, -10, 150);
  pen.fillText(time, 0, 10);
  return canvas.toDataURL();
}

/** Swedish dates read `2026-03-18 09:30`. */
function minuteIn(timeZone: string): string {
  return new Date().toLocaleString('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'short' });
}

/** Tiles the user's name and the time over the console, so that any screenshot carries them. */
export function Watermark(): ReactElement {
  const name = useDisplayName();
  const grey = useIsDark() ? '#606060' : '#b0b0b0';
  const timeZone = useSession((session) => session.timeZone);
  const [time, setTime] = useState(() => minuteIn(timeZone));
  useEffect(() => {
    const timer = setInterval(() => setTime(minuteIn(timeZone)), CLOCK_CHECK_MS);
    return () => clearInterval(timer);
  }, [timeZone]);
  const tile = useMemo(() => drawTile(name, time, grey), [name, time, grey]);
  return (
    <div className={styles.watermark} data-watermark={`${name} ${time}`} style={{ backgroundImage: `url(${tile})` }} />
  );
}
