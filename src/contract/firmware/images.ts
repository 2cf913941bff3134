import { z } from 'zod';
import { FileAddress } from '../commands/maintenance-requests';
import { MIB } from '../files/files';
import { endpoint } from '../kernel/endpoint';
import { clearable, Deletion, Instant, Nothing, requiredText, Saved, text } from '../kernel/fields';
import { PageQuery, pageOf } from '../kernel/paging';
import { says } from '../kernel/text';

export const MAX_IMAGE_BYTES = 64 * MIB;

export const FirmwareImage = z.object({
  id: z.int(),
  model: z.string(),
  /** The version that a pile reports once it runs this image. */
  firmware: z.string(),
  /** These three are null for an image that is only on an FTP server. */
  fileName: z.string().nullable(),
  size: z.int().nullable(),
  sha256: z.string().nullable(),
  /** For YKC piles, with its credentials masked. */
  ftpUrl: z.string().nullable(),
  signed: z.boolean(),
  createdBy: z.string(),
  createdAt: Instant,
});
export type FirmwareImage = z.infer<typeof FirmwareImage>;

const FtpAddress = FileAddress.refine(
  (url) => /^ftp:/i.test(url),
  says({ zh: '须以 ftp:// 开头', en: 'Must start with ftp://' }),
);

const Named = z.object({ model: requiredText(60), firmware: requiredText(50) });

export const ImageFields = Named.extend({
  ftpUrl: clearable(FtpAddress),
  /** Signed firmware needs both the signer's certificate, in PEM, and the signature, in Base64. */
  certificate: clearable(text(5500)),
  signature: clearable(text(800)),
}).refine(({ certificate, signature }) => !certificate === !signature, {
  path: ['signature'],
  ...says({ zh: '证书和签名须同时提供', en: 'Give both the certificate and the signature, or neither' }),
});

export const listImages = endpoint({
  method: 'GET',
  path: '/firmwareImage/getList',
  summary: 'List firmware images, newest first',
  access: 'manage:firmware',
  input: PageQuery.extend({ model: text(60).optional() }),
  returns: pageOf(FirmwareImage),
  unmasked: ['sha256'],
});

export const uploadImage = endpoint({
  method: 'POST',
  path: '/firmwareImage/upload',
  summary: 'Store a firmware image for one model. OCPP piles fetch it from this server',
  access: 'manage:firmware',
  heavy: true,
  upload: { maxBytes: MAX_IMAGE_BYTES, fields: ImageFields },
  returns: Saved,
});

export const addFtpImage = endpoint({
  method: 'POST',
  path: '/firmwareImage/doAdd',
  summary: 'Name an image on your own FTP server, for a model of YKC piles',
  access: 'manage:firmware',
  input: Named.extend({ ftpUrl: FtpAddress }),
  returns: Saved,
});

export const deleteImages = endpoint({
  method: 'POST',
  path: '/firmwareImage/doDelete',
  summary: 'Delete images whose campaigns have all ended, with those campaigns',
  access: 'manage:firmware',
  input: Deletion,
  returns: Nothing,
});

export const VERSION_DAYS = 60;

export const getVersionHistory = endpoint({
  method: 'GET',
  path: '/firmwareVersion/get',
  summary: "How many of a model's piles in service ran each firmware, at the end of each of the last 60 days",
  access: 'read:pile',
  input: z.object({ model: requiredText(255) }),
  returns: z.object({
    days: z.array(z.string()),
    versions: z.array(z.object({ firmware: z.string(), piles: z.array(z.int()) })),
  }),
  dependsOn: ['campaign'],
});
