/** The longest real replies, reasoning and all, are under one. */
const MOST_MEGABYTES = 16;

export class ReplyTooLong extends Error {}

/** Cuts a reply off once it is too long, counting its bytes as they are unpacked. */
export function bounded(response: Response): Response {
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      bytes += chunk.length;
      if (bytes > MOST_MEGABYTES * 2 ** 20) throw new ReplyTooLong(`over ${MOST_MEGABYTES} MB`);
      output.enqueue(chunk);
    },
  });
  return response.body ? new Response(response.body.pipeThrough(counter), response) : response;
}
