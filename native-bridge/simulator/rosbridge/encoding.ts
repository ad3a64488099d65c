import { Encoder } from 'cbor-x';

/** A ROS message. `uint8[]` fields are Uint8Arrays; other unbounded number arrays are typed too. */
export type Message = Record<string, unknown>;

export type Encoding = 'json' | 'cbor';

export interface Frame {
  data: Buffer;
  binary: boolean;
}

// As rosbridge writes it: plain maps, bare byte strings, and RFC 8746 tags on other typed arrays.
const cbor = new Encoder({ useRecords: false, variableMapSize: true, tagUint8Array: false });

function jsonField(_name: string, value: unknown): unknown {
  if (value instanceof Uint8Array) {
    return Buffer.from(value.buffer, value.byteOffset, value.length).toString('base64');
  }
  return value instanceof Int8Array || value instanceof Float32Array ? Array.from(value) : value;
}

export const encode = (operation: Message, encoding: Encoding = 'json'): Frame =>
  encoding === 'cbor'
    ? { data: cbor.encode(operation), binary: true }
    : { data: Buffer.from(JSON.stringify(operation, jsonField)), binary: false };

export const errorStatus = (msg: string, id?: string | number): Frame =>
  encode({ op: 'status', level: 'error', msg, id });
