import type { MethodName, Result, ValidInput } from '../api/methods.ts';
import type { ConsoleInfo } from '../api/records.ts';
import type { Fleet } from '../harness/fleet/fleet.ts';
import type { HandDriving } from '../harness/fleet/hand-driving.ts';
import type { Tasks } from '../harness/tasks.ts';
import type { DoorControl } from '../help/door-control.ts';
import type { Escalation } from '../help/escalation.ts';
import type { Messenger } from '../help/messenger.ts';
import type { HelpQueue } from '../help/queue.ts';
import type { Memory } from '../memory/memory.ts';
import type { Recognition } from '../remap/recognition.ts';
import type { Remap } from '../remap/remap.ts';
import type { Agents } from '../navigators/agent/agents.ts';
import type { Models } from '../navigators/model/models.ts';
import type { Phones } from '../phones/phones.ts';
import type { Exports } from '../replay/exports.ts';
import type { Backups } from '../storage/backups.ts';
import type { Upkeep } from '../storage/upkeep.ts';

export type Handlers<Methods extends MethodName = MethodName> = {
  [M in Methods]: (input: ValidInput<M>) => Result<M> | Promise<Result<M>>;
};

/** For a method that has nothing to say but that it is done. */
export const done =
  <Input>(work: (input: Input) => void) =>
  (input: Input): Record<string, never> => {
    work(input);
    return {};
  };

export interface Parts {
  info: () => ConsoleInfo;
  memory: Memory;
  fleet: Fleet;
  tasks: Tasks;
  help: HelpQueue;
  escalation: Escalation;
  messenger: Messenger;
  phones: Phones;
  doors: DoorControl;
  handDriving: HandDriving;
  remap: Remap;
  recognition: Recognition;
  agents: Agents;
  models: Models;
  backups: Backups;
  upkeep: Upkeep;
  exports: Exports;
}
