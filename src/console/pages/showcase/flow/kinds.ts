/** The look of every kind of node: first a workflow's, then a wiring sheet's. */
export const KINDS = {
  start: { icon: 'play-circle-line', colour: 'var(--ant-green-6)' },
  rect: { icon: 'task-line', colour: 'var(--ant-blue-6)' },
  user: { icon: 'user-follow-line', colour: 'var(--ant-orange-6)' },
  push: { icon: 'send-plane-line', colour: 'var(--ant-purple-6)' },
  download: { icon: 'download-cloud-2-line', colour: 'var(--ant-cyan-6)' },
  end: { icon: 'stop-circle-line', colour: 'var(--ant-red-6)' },
  grid: { icon: 'flashlight-line', colour: 'var(--ant-orange-6)' },
  meter: { icon: 'dashboard-3-line', colour: 'var(--ant-blue-6)' },
  breaker: { icon: 'shield-flash-line', colour: 'var(--ant-red-6)' },
  pile: { icon: 'charging-pile-line', colour: 'var(--ant-green-6)' },
  car: { icon: 'car-line', colour: 'var(--ant-purple-6)' },
};

export type Kind = keyof typeof KINDS;
