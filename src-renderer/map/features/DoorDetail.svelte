<script lang="ts">
  import type { Input } from '../../../src-main/api/methods.ts';
  import type { Door } from '../../../src-main/api/records.ts';
  import { Action } from '../../client/action.svelte.ts';
  import { secondsSince } from '../../client/clock.ts';
  import { call } from '../../client/http.ts';
  import { live } from '../../client/live.svelte.ts';
  import { query } from '../../client/query.svelte.ts';
  import OpenDoor from '../../help/OpenDoor.svelte';
  import { age } from '../../shared/format.ts';
  import Problem from '../../shared/Problem.svelte';
  import { midpoint } from '../shapes.ts';
  import { nameOf } from './doors.ts';
  import DoorState from './DoorState.svelte';
  import { panel } from './panel.svelte.ts';
  import Sheet from './Sheet.svelte';

  const { door }: { door: Door } = $props();
  const action = new Action();
  const heard = query(
    'doors.rmfNames',
    () => ({ floor: door.floor }),
    () => [live.changes.robots, live.changes.doors],
  );
  const ago = $derived(`${age(secondsSince(door.seenAt))} ago`);
  const rmfNames = $derived([...new Set([...(heard.value ?? []), door.rmfName ?? []].flat())]);

  // A change of name may be followed at once by another change, and neither may be dropped.
  const update = (changes: Omit<Input<'doors.update'>, 'id'>) =>
    action.runNow(() => call('doors.update', { id: door.id, ...changes }));

  async function link(select: HTMLSelectElement) {
    await update({ rmfName: select.value || null });
    if (action.error) select.value = door.rmfName ?? '';
  }

  async function remove() {
    const removed = door;
    const { id, floor, from, to, name, rmfName, status } = removed;
    await call('doors.remove', { id });
    // Marking a suggestion again would accept it, which is not how things stood.
    if (status === 'suggested') return;
    const undo = () => call('doors.create', { floor, from, to, name, rmfName });
    panel.removed = { name: nameOf(removed), undo };
  }
</script>

<Sheet
  title={door.status === 'suggested' ? 'Is this a door?' : nameOf(door)}
  about={midpoint(door.from, door.to)}
  onclose={() => (panel.chosen = null)}
>
  {#if door.status === 'suggested'}
    <p class="note">
      A robot found this doorway blocked {ago}. Accept it as a door, and robots will ask to have it
      opened.
    </p>
    <div class="row">
      <button class="button primary grows" onclick={() => update({})}>Accept</button>
      <button class="button grows" onclick={() => action.run(remove)}>Not a door</button>
    </div>
  {:else}
    <p class="row note">
      <DoorState {door} />
      {door.state === 'unknown' ? 'until a robot looks' : `seen ${ago}`}
    </p>
    {#if door.canOpen}<OpenDoor {door} />{/if}
    <label class="field">
      Name
      <input
        placeholder="Optional"
        value={door.name}
        onchange={({ currentTarget }) => update({ name: currentTarget.value })}
      />
    </label>
    {#if rmfNames.length > 0}
      <label class="field">
        Open-RMF name
        <select value={door.rmfName ?? ''} onchange={({ currentTarget }) => link(currentTarget)}>
          <option value="">None: a person opens it</option>
          {#each rmfNames as name (name)}<option value={name}>{name}</option>{/each}
        </select>
      </label>
    {/if}
    {#if !door.canOpen && (door.rmfName || heard.value?.length === 0)}
      <p class="note">
        No robot on this floor hears {door.rmfName ? 'this door' : 'Open-RMF doors'} now, so a person
        must open it.
      </p>
    {/if}
    <button class="button" onclick={() => action.run(remove)}>
      {door.status === 'marked' ? 'Remove this door' : 'Not a door'}
    </button>
  {/if}
  <Problem message={action.error ?? heard.error} />
</Sheet>

<style>
  .button.grows {
    flex: 1;
  }
</style>
