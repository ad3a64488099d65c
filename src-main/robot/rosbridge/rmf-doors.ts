import type { Profile } from '../../api/profile.ts';
import type { Connection } from './connection.ts';
import { stampOf } from './messages/fields.ts';
import { DOOR_MODES, doorState, type DoorMode } from './messages/status.ts';
import { absolute } from './names.ts';

const MAX_DOORS = 2000;

/** The doors that speak Open-RMF's door topics on a robot's bridge. */
export class RmfDoors {
  readonly modes = new Map<string, DoorMode>();
  readonly #connection: Connection;
  readonly #requests: string | null;
  readonly #ros: Profile['ros'];

  constructor(
    connection: Connection,
    profile: Profile,
    onChange: (name: string, mode: DoorMode) => void,
  ) {
    this.#connection = connection;
    this.#ros = profile.ros;
    this.#requests = profile.doorRequests && absolute(profile, profile.doorRequests);
    if (this.#requests) connection.advertise(this.#requests, 'rmf_door_msgs/DoorRequest');
    if (!profile.doorStates) return;
    connection.subscribe(doorState(absolute(profile, profile.doorStates)), ({ name, mode }) => {
      const before = this.modes.get(name);
      if (before === mode || (!before && this.modes.size >= MAX_DOORS)) return;
      this.modes.set(name, mode);
      onChange(name, mode);
    });
  }

  canOpen(name: string): boolean {
    return this.#requests !== null && (this.modes.get(name) ?? 'offline') !== 'offline';
  }

  /** A door stays open until everybody who asked for that has asked for it to close. */
  request(name: string, mode: 'open' | 'closed', now: number): void {
    if (!this.#requests) return;
    this.#connection.publish(this.#requests, {
      request_time: stampOf(Math.max(0, now), this.#ros),
      requester_id: 'evolife_console',
      door_name: name,
      requested_mode: { value: DOOR_MODES.indexOf(mode) },
    });
  }
}
