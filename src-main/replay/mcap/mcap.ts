import { open } from 'node:fs/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { McapWriter } from '@mcap/core';
import { z } from 'zod';
import type { Studio } from '../script.ts';
import { messagesOf, type Message } from './messages.ts';
import { SCHEMAS } from './schemas.ts';

const NANOSECONDS = 1_000_000_000n;

const json = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));

/** An indexed MCAP file of JSON messages. Its stamps are the replay's clock, counted from the task's real start. */
export async function writeMcap(studio: Studio): Promise<void> {
  const file = await open(studio.file, 'w');
  let position = 0n;
  const writable = {
    position: () => position,
    write(bytes: Uint8Array) {
      position += BigInt(bytes.length);
      return file.appendFile(bytes);
    },
  };
  await write(new McapWriter({ writable }), studio).finally(() => file.close());
}

async function write(writer: McapWriter, studio: Studio): Promise<void> {
  const { replay, report, signal } = studio;
  const { task, robot } = replay;
  const stampOf = (time: number) =>
    BigInt(Math.round(replay.clock[0]!.at + 1000 * time)) * 1_000_000n;
  await writer.start({ profile: '', library: 'evolife-console' });

  const messages = messagesOf(studio);
  const channels = await registerChannels(writer, messages);
  for (const [sequence, { topic, time, content }] of messages.entries()) {
    await nextTurn(undefined, { signal });
    const stamp = stampOf(time);
    const data = content({ sec: Number(stamp / NANOSECONDS), nsec: Number(stamp % NANOSECONDS) });
    const envelope = {
      channelId: channels.get(topic)!,
      sequence,
      logTime: stamp,
      publishTime: stamp,
    };
    if (data) await writer.addMessage({ ...envelope, data: json(data) });
    report(sequence / messages.length);
  }

  const { id, goal, status, navigator } = task;
  const facts = { id, goal, status, navigator, robot: robot.name };
  await writer.addMetadata({ name: 'task', metadata: new Map(Object.entries(facts)) });
  await writer.addAttachment({
    name: 'replay.json',
    mediaType: 'application/json',
    logTime: stampOf(0),
    createTime: stampOf(0),
    data: json(replay),
  });
  await writer.end();
}

/** In the order of the messages, since a viewer shows the first image topic unless it is told otherwise. */
async function registerChannels(
  writer: McapWriter,
  messages: Message[],
): Promise<Map<string, number>> {
  const channels = new Map<string, number>();
  for (const [name, ofSchema] of Map.groupBy(messages, ({ schema }) => schema)) {
    const data = json({ title: name, ...z.toJSONSchema(SCHEMAS[name], { io: 'input' }) });
    const schemaId = await writer.registerSchema({ name, encoding: 'jsonschema', data });
    for (const topic of new Set(ofSchema.map((message) => message.topic))) {
      const channel = {
        topic,
        schemaId,
        messageEncoding: 'json',
        metadata: new Map<string, string>(),
      };
      channels.set(topic, await writer.registerChannel(channel));
    }
  }
  return channels;
}
