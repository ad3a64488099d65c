import { z } from 'zod';
import type { Offered } from '../../../api/profile.ts';
import type { Connection } from '../connection.ts';
import { within } from '../patience.ts';

const TOPICS_LIMIT_MS = 3000;
/** For the answers that a robot can be connected without. */
const GRACE_MS = 500;

const Names = z.array(z.string());
const ROS_NAME = /^(?:\/\w+)+$/;

/** What rosapi says is on a bridge. */
export interface Listing extends Pick<Offered, 'topics' | 'services' | 'actions'> {
  ros: 1 | 2;
  distro: string | null;
  /** How long rosapi took over the topics, in milliseconds: a measure of the link. */
  delay: number;
}

/** Null if rosapi does not list the topics. It may lack, or fail at, anything else. */
export async function list(connection: Connection): Promise<Listing | null> {
  const ask = <T>(name: string, schema: z.ZodType<T>): Promise<T | null> =>
    connection.call(`/rosapi/${name}`, {}, schema).catch(() => null);
  const began = performance.now();
  const asked = {
    topics: ask('topics', z.object({ topics: Names, types: Names })),
    services: ask('services', z.object({ services: Names })),
    actions: ask('action_servers', z.object({ action_servers: Names })),
  };
  // ROS 1 has no such service, and a bridge logs an error for each call to one that is missing.
  const askedVersion = asked.services.then((served) =>
    served && !served.services.includes('/rosapi/get_ros_version')
      ? null
      : ask('get_ros_version', z.object({ version: z.literal([1, 2]), distro: z.string() })),
  );
  const listed = await within(TOPICS_LIMIT_MS, asked.topics);
  connection.lost.throwIfAborted();
  if (!listed) return null;
  const delay = performance.now() - began;
  // An old bridge answers one call at a time, and each may take as long as the first.
  const grace = GRACE_MS + delay;
  const [served, acting, version] = await Promise.all([
    within(grace, asked.services),
    within(grace, asked.actions),
    within(grace, askedVersion),
  ]);
  connection.lost.throwIfAborted();

  const topics = listed.topics
    .map((name, i) => ({ name, type: listed.types[i]?.replace('/msg/', '/') ?? '' }))
    .filter(({ name }) => isUsable(name));
  const services = served?.services.filter(isUsable) ?? [];
  const servers = acting?.action_servers.filter(isUsable) ?? [];
  return {
    topics,
    services,
    actions: [...new Set(servers.length > 0 ? servers : actionsBehind(topics, services))],
    ros: version?.version ?? (listed.types.some((type) => type.includes('/msg/')) ? 2 : 1),
    distro: version?.distro.slice(0, 40) ?? null,
    delay,
  };
}

const isUsable = (name: string): boolean => name.length <= 200 && ROS_NAME.test(name);

/** By the names that a server makes. A goal or cancel topic may be a client's, such as our own. */
function actionsBehind(topics: Listing['topics'], services: string[]): string[] {
  const ofMoveBase = topics
    .filter(({ type }) => /^move_base_msgs\/MoveBaseAction(?:Feedback|Result)$/.test(type))
    .map(({ name }) => name.replace(/\/\w+$/, ''));
  const ofRos2 = [...topics.map(({ name }) => name), ...services].flatMap((name) => {
    const action = /^(.+)\/_action\/(?:feedback|status|send_goal)$/.exec(name)?.[1];
    // ROS 2 hides those, but not Nav2's navigator.
    const home = /^(.*)\/(?:bt_navigator\/\w+|behavior_tree_log)$/.exec(name)?.[1];
    return action ?? (home === undefined ? [] : `${home}/navigate_to_pose`);
  });
  return [...ofMoveBase, ...ofRos2];
}

export const ofType = ({ topics }: Pick<Listing, 'topics'>, type: string): string[] =>
  topics.filter((topic) => topic.type === type).map(({ name }) => name);

export const typeOf = ({ topics }: Pick<Listing, 'topics'>, name: string): string | undefined =>
  topics.find((topic) => topic.name === name)?.type;

/**
 * Whether a node other than the bridge subscribes to a topic; null if rosapi does not say. Being
 * listed proves little: RViz's topics are, and so are ours for a while after we have gone.
 */
export async function isListenedTo(
  connection: Connection,
  { services }: Pick<Listing, 'services'>,
  topic: string,
): Promise<boolean | null> {
  if (!services.includes('/rosapi/subscribers')) return null;
  const asked = connection.call('/rosapi/subscribers', { topic }, z.object({ subscribers: Names }));
  const reply = await within(GRACE_MS, asked).catch(() => null);
  return reply && reply.subscribers.some((node) => !/rosbridge|rosbag|\/record_/.test(node));
}
