import { inflateSync } from 'node:zlib';
import sharp from 'sharp';
import { expect } from 'vitest';
import { socketTo } from '../support/simulated-robot.ts';

/** Matches a number within a tolerance. */
export const near = (wanted: number, tolerance: number) =>
  expect.toSatisfy((it) => Math.abs(it - wanted) <= tolerance, `${wanted} ± ${tolerance}`);

/** A socket to either simulator, in lockstep. */
export async function clientOf(url: string) {
  const socket = await socketTo(url);
  const command = (x: number, z = 0) =>
    socket.publish('/cmd_vel', { linear: { x }, angular: { z } });
  let goals = 0;

  return {
    ...socket,
    url,
    command,
    referee: (service: string, request = {}) => socket.ask(`/evolife/referee/${service}`, request),
    /** Holds a velocity for a multiple of half a second. */
    async drive(linear: number, angular: number, seconds: number) {
      for (let driven = 0; driven < seconds; driven += 0.5) {
        command(linear, angular);
        await socket.step(0.5);
      }
    },
    /** An action's result, given a minute. */
    async perform(action: string, goal: object) {
      const id = `goal ${goals++}`;
      socket.sendGoal(id, action, goal);
      for (let second = 0; second < 60 && !socket.resultOf(id); second++) await socket.step(1);
      return socket.resultOf(id);
    },
    async pose() {
      const { position, orientation } = (await socket.read('/odom')).pose.pose;
      return { ...position, yaw: 2 * Math.atan2(orientation.z, orientation.w) };
    },
    /** Returns the metres at a pixel. */
    async depth(camera: string, lens = 'depth') {
      const { data, step } = await socket.read(`/camera/${camera}/${lens}/image_raw`);
      const bytes = Buffer.from(data, 'base64');
      return (column: number, row: number) => bytes.readUInt16LE(row * step + column * 2) / 1000;
    },
    /** The boxes of what a camera detects, by kind. */
    async detected(camera: string) {
      const { detections } = await socket.read(`/camera/${camera}/detections`);
      return Object.fromEntries(
        detections.map((it) => [it.results[0].hypothesis.class_id, it.bbox]),
      );
    },
    /** Returns the cell of the referee's map at a point. */
    async plan() {
      const { width, resolution, origin, cells } = await socket.ask('/evolife/referee/map');
      const values = new Int8Array(inflateSync(Buffer.from(cells, 'base64')));
      const index = (metres: number) => Math.floor(metres / resolution);
      return (x: number, y: number) => values[index(y - origin.y) * width + index(x - origin.x)];
    },
  };
}

/** The size of a picture of `rgb8` pixels, and the bounds of those that are red, as a sofa is. */
export function redIn(pixels: Buffer, width: number, height: number) {
  const red = { left: width, top: height, right: 0, bottom: 0, share: 0 };
  for (let i = 0; i < width * height; i++) {
    if (pixels[3 * i] < 20 + 2 * Math.max(pixels[3 * i + 1], pixels[3 * i + 2])) continue;
    const [column, row] = [i % width, Math.floor(i / width)];
    red.left = Math.min(red.left, column);
    red.right = Math.max(red.right, column + 1);
    red.top = Math.min(red.top, row);
    red.bottom = row + 1;
    red.share += 1 / (width * height);
  }
  return { width, height, ...red };
}

export async function redInJpeg(base64: string) {
  const picture = sharp(Buffer.from(base64, 'base64'));
  const { data, info } = await picture.raw().toBuffer({ resolveWithObject: true });
  return redIn(data, info.width, info.height);
}
