import type { Offered } from '../../api/profile.ts';
import { messageOf } from '../../api/errors.ts';
import type { Discovery } from '../rosbridge/discovery.ts';
import { ofType } from '../rosbridge/discovery/listing.ts';
import {
  duration,
  failed,
  FASTER_LINK,
  passed,
  skipped,
  START_BRIDGE,
  warning,
  type Outcome,
} from './check.ts';
import type { Survey } from './survey.ts';

/** Seconds. The gate allows a lag of 0.7 s, and a ping goes out every 0.2 s. */
const ROUND_TRIP = { brisk: 0.2, most: 0.5 };
const START_ROSAPI = `rosbridge's own launch file starts rosapi too. ${START_BRIDGE}`;

/** Says why a socket did not open. Only the host is named: an address may hold a password. */
export function addressFault(url: string, error: unknown): Outcome {
  const { host, hostname, protocol } = new URL(url);
  const cause = error instanceof Error ? (error.cause ?? error) : error;
  const code = cause instanceof Error && 'code' in cause ? String(cause.code) : '';
  const said = messageOf(cause);
  const status = /^Unexpected server response: (\d+)/.exec(said)?.[1];

  if (code === 'ECONNREFUSED')
    return failed(`${host} refused the connection.`, `${START_BRIDGE} Its port is 9090.`);
  if (/^(?:ENOTFOUND|EAI_)/.test(code))
    return failed(
      `No machine is called ${hostname}.`,
      "Use the robot's IP address, which `hostname -I` shows there.",
    );
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code))
    return failed(
      `The TLS certificate of ${host} is not trusted: ${said}.`,
      'Use the name that the certificate is for. To trust your own authority, start evolife with NODE_EXTRA_CA_CERTS=FILE.pem.',
    );
  if (protocol === 'wss:' && /^(?:EPROTO|ERR_SSL|ECONNRESET)/.test(code))
    return failed(
      `${host} does not speak TLS.`,
      'Use ws://, or launch rosbridge with ssl:=true certfile:=FILE keyfile:=FILE.',
    );
  if (code === 'ECONNRESET')
    return failed(`${host} hung up at once.`, 'If rosbridge runs with ssl:=true, use wss://.');
  if (status === '401' || status === '403')
    return failed(
      `${host} refused access (HTTP ${status}).`,
      "Give the credentials that its proxy wants, or use rosbridge's own port.",
    );
  if (status || code.startsWith('HPE_'))
    return failed(
      `${host} answers, but not as a WebSocket${status ? ` (HTTP ${status})` : ''}.`,
      "Check the port and the path. rosbridge's port is 9090; 11311 is the ROS master's, and 8765 is Foxglove's bridge, which is another protocol.",
    );
  return failed(
    /timed out/.test(said)
      ? `${host} did not answer in time.`
      : `${host} cannot be reached: ${said}.`,
    `Check that the robot is on and on this network (\`ping ${hostname}\`), and that no firewall shuts the port.`,
  );
}

export const rosapiFault = (error: Error): Outcome =>
  failed(error.message, `${START_ROSAPI} Or give a complete profile.`);

export function checkRosapi({ hasRosapi, offered }: Discovery): Outcome {
  if (!hasRosapi)
    return warning('rosapi does not answer, so the profile is taken on trust.', START_ROSAPI);
  return offered.topics.length > 0
    ? passed(`It lists ${offered.topics.length} topics.`)
    : failed(
        'It lists no topics.',
        "Start the robot. rosbridge needs the robot's ROS_DOMAIN_ID or ROS_MASTER_URI, and a topics_glob that lets its topics through.",
      );
}

export function checkVersion({ profile, found, distro, hasRosapi }: Discovery): Outcome {
  if (!hasRosapi) return skipped(`The profile says ROS ${profile.ros}.`);
  return profile.ros === found.ros
    ? passed(`ROS ${found.ros}${distro ? `, ${distro}` : ''}.`)
    : failed(
        `The profile says ROS ${profile.ros}, but the bridge runs ROS ${found.ros}.`,
        `Set ros: ${found.ros} in the profile, or leave it out.`,
      );
}

const choose = ({ namespaces }: Offered): string =>
  `Choose one of ${namespaces.map((name) => name || '/').join(', ')} as the profile's namespace, or with --namespace.`;

export const namespaceFault = (offered: Offered): Outcome =>
  failed(`${offered.namespaces.length} robots share this bridge.`, choose(offered));

export function checkNamespace({ profile: { namespace }, offered }: Discovery): Outcome {
  const { namespaces } = offered;
  const holdsOdometry = ofType(offered, 'nav_msgs/Odometry').some((name) =>
    name.startsWith(`${namespace}/`),
  );
  const isEmpty = !namespaces.includes(namespace) && !(namespace && holdsOdometry);
  if (namespaces.length > 0 && isEmpty)
    return failed(`There is no robot in ${namespace || 'the root namespace'}.`, choose(offered));
  const among = namespaces.length > 1 ? `, one of ${namespaces.length} robots on this bridge` : '';
  return passed(`${namespace || 'None'}${among}.`);
}

export function checkRoundTrip({ roundTrips }: Survey): Outcome {
  const typical = roundTrips.toSorted((a, b) => a - b)[(roundTrips.length - 1) >> 1];
  if (typical === undefined)
    return failed(
      'The bridge answers no WebSocket ping, so motion is held.',
      `Restart rosbridge, and let pings through any proxy before it. ${FASTER_LINK}`,
    );
  const time = duration(typical);
  if (typical > ROUND_TRIP.most)
    return failed(`${time}. Motion is held above ${duration(ROUND_TRIP.most)}.`, FASTER_LINK);
  return typical > ROUND_TRIP.brisk
    ? warning(`${time}. The robot may halt now and then.`, FASTER_LINK)
    : passed(`${time}.`);
}
