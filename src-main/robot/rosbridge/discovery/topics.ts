import type { Profile } from '../../../api/profile.ts';
import { absolute, likeliest, relative } from '../names.ts';
import { ofType, type Listing } from './listing.ts';

const NOT_A_MAP = /cost_?map|keepout|mask|filter|speed/;
const SLAM =
  /(?:^|\/)(?:slam_(?:toolbox|gmapping|karto)\/|rtabmap\/|(?:slam_out_pose|submap_list|mapGraph)$)/;
const MAP_SERVICES = ['map_server/map', 'slam_toolbox/dynamic_map', 'static_map', 'dynamic_map'];

/** One robot's share of a bridge. Its own names are relative, and all others absolute. */
export class Share {
  readonly namespace: string;
  readonly #listing: Listing;
  readonly #others: string[];

  constructor(listing: Listing, namespace: string, namespaces: string[]) {
    this.namespace = namespace;
    this.#listing = listing;
    this.#others = namespaces.filter((other) => other !== namespace);
  }

  /** Those in its namespace or, if none is and it is alone on the bridge, those outside. */
  own(names: readonly string[]): string[] {
    const inside = names.filter((name) => this.#holds(name));
    const isAlone = this.#others.length === 0;
    return (inside.length === 0 && isAlone ? names : inside).map((name) => relative(this, name));
  }

  ofType(type: string): string[] {
    return this.own(ofType(this.#listing, type));
  }

  /** A name in its namespace, or else the one at the root that robots share. */
  ownOrShared(name: string, type: string): string | null {
    const listed = ofType(this.#listing, type);
    return [name, `/${name}`].find((topic) => listed.includes(absolute(this, topic))) ?? null;
  }

  /** Whether any of its topics or services has such a name. */
  shows(pattern: RegExp): boolean {
    const { topics, services } = this.#listing;
    const names = [...topics.map(({ name }) => name), ...services];
    return this.own(names.filter((name) => pattern.test(name))).length > 0;
  }

  #holds(name: string): boolean {
    const isIn = (namespace: string): boolean => name.startsWith(`${namespace}/`);
    const isDeeper = (other: string): boolean => other.length > this.namespace.length;
    return isIn(this.namespace) && !this.#others.some((other) => isDeeper(other) && isIn(other));
  }
}

/** The parts of a profile that the names and types of topics settle. */
export function chooseTopics(share: Share, listing: Listing) {
  const best = (type: string, ...patterns: RegExp[]): string | null =>
    likeliest(share.ofType(type), [...patterns, /./])[0] ?? null;
  const maps = share.ofType('nav_msgs/OccupancyGrid').filter((name) => !NOT_A_MAP.test(name));
  const [doorStates = null] = likeliest(ofType(listing, 'rmf_door_msgs/DoorState'), [/./]);
  const requests = ofType(listing, 'rmf_door_msgs/DoorRequest');
  return {
    tf: share.ownOrShared('tf', 'tf2_msgs/TFMessage') ?? '/tf',
    tfStatic: share.ownOrShared('tf_static', 'tf2_msgs/TFMessage') ?? '/tf_static',
    odometry: best('nav_msgs/Odometry', /^odom$/, /odom\w*\/filtered$/, /odom$/),
    map: share.ownOrShared('map', 'nav_msgs/OccupancyGrid') ?? likeliest(maps, [/map$/])[0] ?? null,
    mapGrows: share.shows(SLAM) && !share.shows(/\/amcl_pose$/),
    // A filter takes out the robot's own mast, which would look like something in the way.
    scan: best('sensor_msgs/LaserScan', /^scan_filtered$/, /^(?:base_)?scan$/, /front/, /scan$/),
    battery: best('sensor_msgs/BatteryState', /battery_state$/),
    doorStates,
    // RMF's supervisor, where there is one, keeps a door open for all who have asked.
    doorRequests:
      doorStates && (likeliest(requests, [/adapter/, /./])[0] ?? '/adapter_door_requests'),
  } satisfies Partial<Profile>;
}

export const chooseMapService = (share: Share, { services }: Listing): string | null =>
  MAP_SERVICES.map((name) => absolute(share, name)).find((name) => services.includes(name)) ?? null;
