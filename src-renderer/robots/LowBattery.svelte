<script lang="ts">
  import type { Place, Robot } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import { setup } from '../setup/setup.svelte.ts';
  import { BatteryCharging, BatteryLow } from '../shared/icons.ts';
  import Notice from '../shared/Notice.svelte';
  import Problem from '../shared/Problem.svelte';
  import { tasksOf } from './tasks.ts';

  const { robot, charging }: { robot: Robot; charging: boolean } = $props();
  const sending = new Action();
  const places = query(
    'places.some',
    () => ({ ids: robot.chargingPlaceId === null ? [] : [robot.chargingPlaceId] }),
    () => live.changes.places,
  );
  const charger = $derived(
    places.value?.places.find(({ floor, status }) => floor === robot.floor && status === 'active'),
  );
  const isSent = $derived.by(() => {
    const { present, upcoming } = tasksOf(robot.id);
    const unfinished = [present, ...upcoming].filter((task) => task?.endedAt === null);
    return charger && unfinished.some((task) => task?.goal === goalOf(charger));
  });

  const goalOf = ({ name }: Place) => `Go to ${name}`;

  const send = (place: Place) =>
    sending.run(() =>
      call('tasks.create', { robotId: robot.id, goal: goalOf(place), placeId: place.id }),
    );
</script>

<Notice icon={charging ? BatteryCharging : BatteryLow} amber={!charging}>
  <strong>{charging ? 'Charging.' : 'Low battery.'}</strong>
  No new task below {robot.lowBattery}%.
  {#snippet actions()}
    {#if places.value && !charging && !isSent}
      {#if charger}
        <button class="button small attention" onclick={() => send(charger)}>
          <span class="one-line">Send to {charger.name}</span>
        </button>
      {:else}
        <button
          class="button small"
          aria-haspopup="dialog"
          onclick={() => (setup.subject = { robotId: robot.id })}
        >
          Choose a charging place
        </button>
      {/if}
    {/if}
  {/snippet}
</Notice>
<Problem message={sending.error} />
