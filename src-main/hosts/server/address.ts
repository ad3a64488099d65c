export const LOOPBACK = '127.0.0.1';
export const DEFAULT_PORT = 7625;

/** All that a client needs to call a console. */
export interface Address {
  port: number;
  token: string;
}

export const originOf = ({ port }: Address): string => `http://${LOOPBACK}:${port}`;

/** The token rides in the fragment, which browsers send to nobody. */
export const pageOf = (address: Address): string =>
  `${originOf(address)}/#token=${encodeURIComponent(address.token)}`;
