import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

/** Writes a self-signed certificate and its key. Null where there is no openssl. */
export function makeCertificate(folder: string, names = 'IP:127.0.0.1') {
  const command = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem -subj /CN=lab -addext subjectAltName=${names}`;
  const { error } = spawnSync('openssl', command.split(' '), { cwd: folder });
  return error
    ? null
    : { certificateFile: join(folder, 'cert.pem'), keyFile: join(folder, 'key.pem') };
}
