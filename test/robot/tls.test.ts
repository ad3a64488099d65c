import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';
import { expect, test } from 'vitest';
import { startSimulator } from '../../native-bridge/simulator/simulator.ts';
import { makeCertificate } from '../support/certificate.ts';
import { scratchFolder, whenFinished } from '../support/files.ts';
import { twoRooms, worldOf } from '../support/lab.ts';
import { evolife } from '../support/processes.ts';

test("a robot is read over wss:// once the lab's certificate is trusted, and the doctor says how", async (context) => {
  const files = makeCertificate(scratchFolder());
  context.skip(!files, 'there is no openssl to make a certificate with');
  const [key, cert] = [files.keyFile, files.certificateFile].map((file) => readFileSync(file));

  const simulator = await startSimulator({ world: await worldOf(twoRooms(), context), port: 0 });
  whenFinished(context, () => simulator.close());
  const relay = createServer({ key, cert }, (socket) =>
    pipeline(socket, connect(Number(new URL(simulator.url).port), '127.0.0.1'), socket, () => {}),
  );
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  whenFinished(context, () => void relay.close());
  const doctor = (env) => evolife(['doctor', `wss://127.0.0.1:${relay.address().port}`], { env });

  const refused = await doctor({});
  expect(refused).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('NODE_EXTRA_CA_CERTS'),
  });
  const trusted = await doctor({ NODE_EXTRA_CA_CERTS: files.certificateFile });
  expect(trusted.stdout).toMatch(/^(ok|warning) +Laser +\/scan/m);
});
