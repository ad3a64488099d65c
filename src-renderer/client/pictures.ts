import { request } from './http.ts';
import { inLane } from './lanes.ts';

export const fetchPhoto = (hash: string, signal: AbortSignal): Promise<Blob> =>
  inLane('photos', signal, async () => (await request(`photos/${hash}`, { signal })).blob());

/** `takenAt` is by this browser's clock. */
export const fetchCamera = (
  robotId: string,
  camera: string,
  signal: AbortSignal,
): Promise<{ picture: Blob; takenAt: number }> =>
  inLane('cameras', signal, async () => {
    const path = `cameras/${encodeURIComponent(robotId)}/${encodeURIComponent(camera)}`;
    const response = await request(path, { signal });
    const takenAt = Date.now() - 1000 * Number(response.headers.get('X-Picture-Age'));
    return { picture: await response.blob(), takenAt };
  });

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
