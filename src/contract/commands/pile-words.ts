import type { Language } from '../kernel/text';

/** What piles say in answers, progress reports and stops, in every protocol. A pile may say anything else too. */
const WORDS: Record<string, [zh: string, en: string]> = {
  // Answers to commands.
  Rejected: ['桩未说明原因', 'The pile gave no reason'],
  NotSupported: ['桩不支持此功能', 'The pile does not support this'],
  NotImplemented: ['桩不认识这条指令', 'The pile does not know this command'],
  Failed: ['桩执行失败', 'The pile tried, and failed'],
  Unknown: ['桩上没有这一项', 'The pile has no such item'],
  UnlockFailed: ['解锁失败，锁可能卡住了', 'Unlocking failed: the lock may be stuck'],
  OngoingAuthorizedTransaction: ['正在充电，不能解锁', 'It cannot unlock during a charge'],
  UnknownConnector: ['桩上没有这个枪号', 'The pile has no such connector'],
  VersionMismatch: ['桩上的离线卡名单版本不符', "The pile's card list has another version"],
  UnknownComponent: ['桩上没有这个部件', 'The pile has no such component'],
  UnknownVariable: ['桩上没有这个参数', 'The pile has no such setting'],
  NotSupportedAttributeType: ['桩不支持修改此参数', 'The pile cannot change this setting'],
  InvalidCertificate: ['证书无效', 'The certificate is not valid'],
  RevokedCertificate: ['证书已吊销', 'The certificate was revoked'],
  WrongPileCode: ['桩编号不符', "The pile's code does not match"],
  AlreadyCharging: ['已在充电', 'It is charging already'],
  NotCharging: ['没有在充电', 'It is not charging'],
  Fault: ['设备故障', 'The pile has a fault'],
  Offline: ['设备离线', 'The pile says that it is offline'],
  Other: ['其他原因', 'Another reason'],
  // OCPP's errors, when the pile cannot even answer.
  InternalError: ['桩内部出错', 'The pile had an internal error'],
  GenericError: ['桩处理时出错', 'The pile had an error'],
  SecurityError: ['桩以安全为由拒绝', 'The pile refused for security reasons'],
  ProtocolError: ['桩认为指令不完整', 'The pile took the command for incomplete'],
  FormationViolation: ['桩无法解析指令', 'The pile could not read the command'],
  FormatViolation: ['桩无法解析指令', 'The pile could not read the command'],
  PropertyConstraintViolation: ['桩不接受指令中的取值', 'The pile does not take a value in the command'],
  TypeConstraintViolation: ['桩不接受指令中的取值', 'The pile does not take a value in the command'],
  OccurenceConstraintViolation: ['桩认为指令缺少内容', 'The pile misses a part of the command'],
  OccurrenceConstraintViolation: ['桩认为指令缺少内容', 'The pile misses a part of the command'],
  // Firmware and diagnostics.
  Downloading: ['正在下载', 'Downloading'],
  Downloaded: ['已下载', 'Downloaded'],
  DownloadScheduled: ['等待下载', 'Waiting to download'],
  DownloadPaused: ['下载暂停', 'Download paused'],
  DownloadFailed: ['下载失败', 'The download failed'],
  DownloadTimedOut: ['下载超时', 'The download timed out'],
  SignatureVerified: ['签名已验证', 'Signature verified'],
  InvalidSignature: ['签名无效', 'The signature is not valid'],
  InstallScheduled: ['等待安装', 'Waiting to install'],
  Installing: ['正在安装', 'Installing'],
  InstallRebooting: ['正在重启以完成安装', 'Restarting to install'],
  Installed: ['已安装', 'Installed'],
  InstallationFailed: ['安装失败', 'The installation failed'],
  InstallVerificationFailed: ['安装后校验失败', 'The check after installing failed'],
  WrongModel: ['固件与型号不符', 'The firmware is for another model'],
  Success: ['成功', 'Succeeded'],
  Uploading: ['正在上传', 'Uploading'],
  Uploaded: ['已上传', 'Uploaded'],
  UploadFailed: ['上传失败', 'The upload failed'],
  UploadFailure: ['上传失败', 'The upload failed'],
  BadMessage: ['对方无法解析', 'The receiver could not read it'],
  NotSupportedOperation: ['对方不支持此操作', 'The receiver does not support this'],
  PermissionDenied: ['对方拒绝访问', 'The receiver denied access'],
  AcceptedCanceled: ['被新的请求取代', 'Replaced by a newer request'],
  // Why a charge stopped.
  Local: ['在桩上停止', 'Stopped at the pile'],
  Remote: ['远程停止', 'Stopped remotely'],
  EVDisconnected: ['拔枪', 'Car unplugged'],
  EmergencyStop: ['急停', 'Emergency stop'],
  PowerLoss: ['断电', 'Power loss'],
  DeAuthorized: ['卡无权充电', 'Card refused'],
  BatteryFull: ['已充满', 'Battery full'],
  SOCLimitReached: ['已充到设定电量', 'Battery at its set level'],
  StoppedByEV: ['车辆停止充电', 'Stopped by the car'],
  EnergyLimitReached: ['达到设定电量', 'Energy limit reached'],
  AmountLimitReached: ['达到设定金额', 'Amount limit reached'],
  TimeLimitReached: ['达到设定时长', 'Time limit reached'],
  StartFailed: ['启动失败', 'Start failed'],
  Aborted: ['异常中止', 'Aborted'],
  Reboot: ['充电桩重启', 'Pile restarted'],
  SoftReset: ['充电桩被远程重启', 'Pile restarted remotely'],
  HardReset: ['充电桩被强制重启', 'Pile restarted by force'],
  ImmediateReset: ['充电桩被远程重启', 'Pile restarted remotely'],
  UnlockCommand: ['远程解锁', 'Unlocked remotely'],
  GroundFault: ['接地故障', 'Earth fault'],
  OvercurrentFault: ['过流', 'Overcurrent'],
  PowerQuality: ['供电异常', 'Poor power supply'],
  Timeout: ['等待插枪超时', 'No car was plugged in in time'],
};

const BY_LOWER_CASE = new Map(Object.entries(WORDS).map(([word, texts]) => [word.toLowerCase(), texts]));

/** Translates the codes in what a pile said. Its free text, which follows a colon, and unknown codes stay as they are. */
export function pileWordsIn(language: Language, said: string): string {
  const translate = (code: string): string =>
    BY_LOWER_CASE.get(code.toLowerCase())?.[language === 'zh' ? 0 : 1] ?? code;
  return said
    .split(' · ')
    .map((part) => part.replace(/^\w+(?=$|: )/, translate))
    .join(' · ');
}
