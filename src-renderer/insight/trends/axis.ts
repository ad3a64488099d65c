const MULTIPLES = [1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10];
const SECONDS = [1, 2, 5, 10, 15, 20, 30, 60, 120, 180, 300, 600, 900, 1800];
const HOUR = 3600;

/** The least round number that is not below a value. */
export function evenStep(value: number): number {
  if (value <= 0) return 1;
  const power = 10 ** Math.floor(Math.log10(value));
  return power * (MULTIPLES.find((multiple) => multiple * power >= value) ?? 10);
}

/** The same for seconds, which are round in minutes and hours. */
export const timeStep = (seconds: number): number =>
  SECONDS.find((step) => step >= seconds) ?? HOUR * Math.ceil(evenStep(seconds / HOUR));
