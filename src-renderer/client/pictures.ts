import { inLane, request } from './http.ts';

const fetchPicture = (kind: 'photos' | 'cameras', path: string, signal: AbortSignal) =>
  inLane(kind, signal, async () => (await request(`${kind}/${path}`, { signal })).blob());

export const fetchPhoto = (hash: string, signal: AbortSignal): Promise<Blob> =>
  fetchPicture('photos', hash, signal);

export const fetchCamera = (robotId: string, camera: string, signal: AbortSignal): Promise<Blob> =>
  fetchPicture('cameras', `${encodeURIComponent(robotId)}/${encodeURIComponent(camera)}`, signal);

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
