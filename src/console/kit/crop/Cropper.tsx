import 'react-image-crop/dist/ReactCrop.css';
import { Alert } from 'antd';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { centerCrop, makeAspectCrop, type PercentCrop, ReactCrop } from 'react-image-crop';
import { useText } from './text';

interface CropperProps {
  src: string;
  /** Width over height. Without it the shape is free. */
  aspect?: number | undefined;
  /** Shows the area as a circle. The result is still its square. */
  round?: boolean;
  /** A larger result is scaled down to this longest side. */
  maxSidePx?: number;
  /** Given the cropped part as a PNG: at first, and after each adjustment. */
  onCrop(picture: Blob): void;
}

function firstCrop({ width, height }: HTMLImageElement, aspect: number | undefined): PercentCrop {
  const whole: PercentCrop = { unit: '%', x: 0, y: 0, width: 80, height: 80 };
  const shaped = aspect ? makeAspectCrop({ unit: '%', width: 80 }, aspect, width, height) : whole;
  return centerCrop(shaped, width, height);
}

function draw(image: HTMLImageElement, crop: PercentCrop, maxSidePx: number): HTMLCanvasElement {
  const [acrossPx, downPx] = [image.naturalWidth / 100, image.naturalHeight / 100];
  const [width, height] = [crop.width * acrossPx, crop.height * downPx];
  const scale = Math.min(1, maxSidePx / Math.max(width, height));
  const canvas = document.createElement('canvas');
  canvas.width = Math.max(1, Math.round(width * scale));
  canvas.height = Math.max(1, Math.round(height * scale));
  const context = canvas.getContext('2d');
  if (context) context.imageSmoothingQuality = 'high';
  context?.drawImage(image, crop.x * acrossPx, crop.y * downPx, width, height, 0, 0, canvas.width, canvas.height);
  return canvas;
}

function CropArea({ src, aspect, round, maxSidePx = 4096, onCrop }: CropperProps): ReactNode {
  const t = useText();
  const image = useRef<HTMLImageElement>(null);
  const latest = useRef<PercentCrop>(undefined);
  const [crop, setCrop] = useState<PercentCrop>();
  const [isBroken, setBroken] = useState(false);
  // On unmounting, drop any crop that is still being encoded, or it could replace the crop of the next picture or
  // shape.
  useEffect(
    () => () => {
      latest.current = undefined;
    },
    [],
  );

  function finish(area: PercentCrop): void {
    if (!image.current || !area.width || !area.height) return;
    latest.current = area;
    draw(image.current, area, maxSidePx).toBlob((blob) => blob && latest.current === area && onCrop(blob));
  }

  if (isBroken) return <Alert type="error" showIcon title={t('unreadable')} />;
  const handle = t('handle');
  return (
    <ReactCrop
      crop={crop}
      aspect={aspect}
      circularCrop={round}
      keepSelection
      minWidth={16}
      minHeight={16}
      style={{ maxHeight: '55vh' }}
      ariaLabels={{
        cropArea: t('area'),
        nwDragHandle: handle,
        nDragHandle: handle,
        neDragHandle: handle,
        eDragHandle: handle,
        seDragHandle: handle,
        sDragHandle: handle,
        swDragHandle: handle,
        wDragHandle: handle,
      }}
      onChange={(_, area) => setCrop(area)}
      onComplete={(_, area) => finish(area)}
    >
      <img
        ref={image}
        src={src}
        alt={t('picture')}
        onError={() => setBroken(true)}
        onLoad={({ currentTarget }) => setCrop(firstCrop(currentTarget, aspect))}
      />
    </ReactCrop>
  );
}

/** Crops a picture with the mouse, touch or keys. A new picture or shape starts again from the middle. */
export function Cropper(props: CropperProps): ReactNode {
  return <CropArea key={`${props.aspect} ${props.src}`} {...props} />;
}
