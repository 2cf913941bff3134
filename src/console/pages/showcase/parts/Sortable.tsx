import { closestCenter, DndContext, KeyboardSensor, PointerSensor, useSensor, useSensors } from '@dnd-kit/core';
import { arrayMove, SortableContext, sortableKeyboardCoordinates, useSortable } from '@dnd-kit/sortable';
import { CSS } from '@dnd-kit/utilities';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import { Icon } from '../../../kit/icons/Icon';
import { useSortableText } from './text';

interface SortableProps<Key extends string> {
  order: Key[];
  onChange(order: Key[]): void;
  children: ReactNode;
}

/** Lets the `SortableItem`s inside be reordered by mouse, touch or keyboard. */
export function Sortable<Key extends string>({ order, onChange, children }: SortableProps<Key>): ReactNode {
  const t = useSortableText();
  const sensors = useSensors(
    useSensor(PointerSensor),
    useSensor(KeyboardSensor, { coordinateGetter: sortableKeyboardCoordinates }),
  );
  const placeOf = ({ id }: { id: unknown }): number => order.indexOf(id as Key);
  return (
    <DndContext
      sensors={sensors}
      collisionDetection={closestCenter}
      accessibility={{
        screenReaderInstructions: { draggable: t('instructions') },
        announcements: {
          onDragStart: ({ active }) => t('over', { place: placeOf(active) + 1 }),
          onDragOver: ({ over }) => (over ? t('over', { place: placeOf(over) + 1 }) : undefined),
          onDragEnd: () => t('dropped'),
          onDragCancel: () => t('cancelled'),
        },
      }}
      onDragEnd={({ active, over }) => over && onChange(arrayMove(order, placeOf(active), placeOf(over)))}
    >
      <SortableContext items={order}>{children}</SortableContext>
    </DndContext>
  );
}

interface ItemProps {
  id: string;
  name: string;
  className?: string | undefined;
  children: ReactNode;
}

export function SortableItem({ id, name, className, children }: ItemProps): ReactNode {
  const t = useSortableText();
  const { setNodeRef, setActivatorNodeRef, attributes, listeners, transform, transition, isDragging } = useSortable({
    id,
  });
  const style = { transform: CSS.Translate.toString(transform), transition, zIndex: isDragging ? 1 : undefined };
  return (
    <li ref={setNodeRef} className={className} style={style}>
      {children}
      <Button
        ref={setActivatorNodeRef}
        type="text"
        size="small"
        icon={<Icon name="draggable" />}
        aria-label={t('move', { name })}
        style={{ cursor: 'grab', touchAction: 'none', flex: 'none' }}
        {...attributes}
        {...listeners}
      />
    </li>
  );
}
