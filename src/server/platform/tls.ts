import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Server } from 'node:http';
import { createSecureContext, type SecureContextOptions, Server as TlsServer } from 'node:tls';
import type { Logger } from 'pino';
import { HOUR_MS } from '../../calendar/business-time';
import { type Job, repeat } from './background';
import type { Settings } from './settings';
import { StartupError } from './startup-error';

/**
 * The last two ciphers have no forward secrecy, but OCPP's security profile 2 requires them, and old piles offer no
 * other.
 */
const CIPHERS = 'ECDHE+AESGCM:ECDHE+CHACHA20:AES128-GCM-SHA256:AES256-GCM-SHA384';

type Files = Pick<Settings, 'tlsCert' | 'tlsKey'>;

/** Reads the certificates, of which there may be one for ECDSA and one for RSA. Null when TLS is off. */
export function tlsOptionsOf({ tlsCert, tlsKey }: Files): SecureContextOptions | null {
  if (!tlsCert && !tlsKey) return null;
  if (!tlsCert || !tlsKey || tlsCert.length !== tlsKey.length) {
    throw new StartupError('TLS_CERT and TLS_KEY go together: give a key file for each certificate file');
  }
  try {
    const read = (paths: string[]): Buffer[] => paths.map((path) => readFileSync(path));
    const options = { cert: read(tlsCert), key: read(tlsKey), minVersion: 'TLSv1.2', ciphers: CIPHERS } as const;
    createSecureContext(options);
    // OpenSSL overlooks a key of another kind than its certificate, and then fails every handshake.
    const keys = options.key.map((key) => createPrivateKey(key));
    if (!options.cert.every((cert) => keys.some((key) => new X509Certificate(cert).checkPrivateKey(key)))) {
      throw new Error('the key is not that of the certificate');
    }
    return options;
  } catch (error) {
    throw new StartupError('TLS_CERT and TLS_KEY must be PEM files of a certificate and its key', error);
  }
}

/** Picks up a renewed certificate without a restart, which would drop every pile. A bad one leaves the old in use. */
export function startCertificateReloader(log: Logger, server: Server, files: Files): Job {
  return repeat(log, 'reloading the certificate', HOUR_MS, async () => {
    const options = tlsOptionsOf(files);
    if (options && server instanceof TlsServer) server.setSecureContext(options);
  });
}
