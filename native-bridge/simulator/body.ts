/** The simulated robot, in metres and seconds. */
export const BODY = {
  radius: 0.18,
  height: 1.1,
  cameraHeight: 1,
  laserHeight: 0.2,
  maxSpeed: 0.7,
  maxTurnRate: 1.5,
} as const;

export const LASER = { beams: 720, range: 12, period: 0.1 } as const;
