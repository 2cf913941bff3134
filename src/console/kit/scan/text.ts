import { defineText } from '../text';

export const useText = defineText('scan', {
  zh: {
    scan: '扫码',
    aim: '把二维码对准镜头',
    noCamera: '打不开摄像头。请允许使用摄像头（须通过 HTTPS 访问），或改用照片、手动输入',
    fromPhoto: '识别照片',
    noCode: '照片里没有找到二维码，请靠近些再拍',
    scanned: '已扫描：{{code}}',
    done: '完成',
  },
  en: {
    scan: 'Scan',
    aim: 'Hold the QR code before the camera',
    noCamera: 'The camera cannot be opened. Allow it, which takes HTTPS, or use a photo or type the code',
    fromPhoto: 'Read a photo',
    noCode: 'There is no QR code in the photo. Take it from closer',
    scanned: 'Scanned: {{code}}',
    done: 'Done',
  },
});
