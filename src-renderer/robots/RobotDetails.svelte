<script lang="ts">
  import type { Robot } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { live } from '../client/live.svelte.ts';
  import { borrowFocus } from '../shared/focus.ts';
  import { coordinates } from '../shared/format.ts';
  import { Locate } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import { view } from '../shared/view.svelte.ts';

  const { robot }: { robot: Robot } = $props();
  const removing = new Action();
  const pose = $derived(live.telemetry[robot.id]?.pose ?? robot.pose);
  const floor = $derived(robot.floor);
  let confirming = $state(false);

  const remove = () => removing.run(() => call('robots.remove', { id: robot.id }));
</script>

<div class="details">
  <dl class="facts">
    <dt>Address</dt>
    <dd>{robot.url}</dd>
    <dt>Body</dt>
    <dd>{robot.simulated ? 'Simulated' : 'Real'}, {(robot.radius * 2).toFixed(2)} m across</dd>
    <dt>Position</dt>
    <dd>
      {#if pose && floor}
        <button class="link" onclick={() => view.showOnMap(floor, [pose])}>
          <Locate />{coordinates(pose)}
        </button>
      {:else}
        Not known
      {/if}
    </dd>
  </dl>
  {#if confirming}
    <p>
      <strong>Remove {robot.name}?</strong> It stops, and its tasks are cancelled. What it learnt stays.
    </p>
    <div class="row">
      <button class="button small" onclick={() => (confirming = false)} {@attach borrowFocus}>
        Keep it
      </button>
      <button class="button small danger" onclick={remove}>Remove</button>
    </div>
    <Problem message={removing.error} />
  {:else}
    <button class="button small" onclick={() => (confirming = true)}>Remove this robot…</button>
  {/if}
</div>

<style>
  .details {
    display: grid;
    justify-items: start;
    gap: 10px;
    padding: 12px 14px;
  }
</style>
