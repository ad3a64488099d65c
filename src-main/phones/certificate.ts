import { createPrivateKey, X509Certificate } from 'node:crypto';
import { statSync, readFileSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { Refusal } from '../api/errors.ts';
import type { PhoneNetwork } from '../api/phone-methods.ts';

const LARGEST_BYTES = 1e6;

export interface Credentials {
  cert: Buffer;
  key: Buffer;
}

const refuse = (message: string, cause?: unknown): Refusal =>
  new Refusal('invalid_file', message, { cause });

function read<T>(path: string, what: string, parse: (pem: Buffer) => T): [Buffer, T] {
  if (!isAbsolute(path)) throw refuse(`Give the whole path of the ${what}, not ${path}.`);
  let pem: Buffer;
  try {
    const stats = statSync(path);
    pem = stats.isFile() && stats.size < LARGEST_BYTES ? readFileSync(path) : Buffer.of();
  } catch (cause) {
    throw refuse(`Cannot read ${path} (${String((cause as NodeJS.ErrnoException).code)}).`, cause);
  }
  try {
    return [pem, parse(Buffer.from(pem.toString()))];
  } catch (cause) {
    throw refuse(`${path} is not a ${what} in PEM form, with no passphrase.`, cause);
  }
}

/** Reads the lab's certificate, and refuses one that every phone would reject. */
export function credentialsFor({ tls, hostName, address }: PhoneNetwork): Credentials | null {
  if (!tls) return null;
  const [cert, certificate] = read(
    tls.certificateFile,
    'certificate',
    (pem) => new X509Certificate(pem),
  );
  const [key, privateKey] = read(tls.keyFile, 'private key', createPrivateKey);
  if (!certificate.checkPrivateKey(privateKey)) throw refuse('That key is not the certificate’s.');
  if (Date.parse(certificate.validTo) < Date.now())
    throw refuse(`The certificate ran out on ${certificate.validTo}.`);
  const covers = hostName
    ? certificate.checkHost(hostName, { subject: 'never' })
    : certificate.checkIP(address);
  if (!covers) {
    const names = certificate.subjectAltName?.replace(/DNS:|IP Address:/g, '') ?? 'no name';
    throw refuse(
      `The certificate is for ${names}, and not for ${hostName ?? address}. Give the host name that phones are to use.`,
    );
  }
  return { cert, key };
}
