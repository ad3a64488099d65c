import type { Connection } from '../connection.ts';
import type { Discovery } from '../discovery.ts';
import { absolute } from '../names.ts';
import { Goals, type GoalLedger } from './goals.ts';
import { MoveBase } from './move-base.ts';
import { Nav2 } from './nav2.ts';

/** Nav2's other ways of moving a robot, which Stop ends too. */
const MANOEUVRES = [
  'navigate_through_poses',
  'follow_waypoints',
  'follow_path',
  'drive_on_heading',
  'backup',
  'spin',
  'dock_robot',
  'undock_robot',
];

/** Null for a robot with no navigation stack of its own. */
export function openGoals(
  control: Connection,
  { profile, offered }: Discovery,
  ledger: GoalLedger,
  openSocket: () => Promise<Connection>,
): Goals | null {
  const navigate = profile.navigation && absolute(profile, profile.navigation);
  if (profile.ros === 1)
    return navigate ? new Goals(new MoveBase(control, navigate), ledger) : null;
  // Only those that are listed: calling a service that is not there would block the control socket.
  const all = [navigate ?? [], MANOEUVRES.map((name) => absolute(profile, name))]
    .flat()
    .filter((action) => action === navigate || offered.actions.includes(action));
  const [first] = all;
  return first ? new Goals(new Nav2(control, { navigate: first, all }, openSocket), ledger) : null;
}
