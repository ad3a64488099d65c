import { request } from './http.ts';

/**
 * Fetches pictures one at a time. A browser opens only six connections to a host, and Stop must
 * never wait for one behind a wall of pictures.
 */
function lane(): (path: string, signal: AbortSignal) => Promise<Blob> {
  let last: Promise<unknown> = Promise.resolve();
  return (path, signal) => {
    const picture = last.then(async () => (await request(path, { signal })).blob());
    last = Promise.allSettled([picture]);
    return picture;
  };
}

const photos = lane();
const cameras = lane();

export const fetchPhoto = (hash: string, signal: AbortSignal): Promise<Blob> =>
  photos(`photos/${hash}`, signal);

export const fetchCamera = (robotId: string, camera: string, signal: AbortSignal): Promise<Blob> =>
  cameras(`cameras/${encodeURIComponent(robotId)}/${encodeURIComponent(camera)}`, signal);

/** Resolves once the picture is drawn. The element keeps it, so its URL is released at once. */
export async function draw(image: HTMLImageElement, picture: Blob): Promise<void> {
  const url = URL.createObjectURL(picture);
  image.src = url;
  try {
    await image.decode();
  } finally {
    URL.revokeObjectURL(url);
  }
}
