<script lang="ts">
  import type { DoubtfulPlace } from '../../src-main/api/curation.ts';
  import type { Robot } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { live } from '../client/live.svelte.ts';
  import { titleOf } from '../places/changes.ts';
  import { singly } from '../shared/clicks.ts';
  import { borrowFocus } from '../shared/focus.ts';
  import { Archive, Bot, Check, Move, Refresh } from '../shared/icons.ts';
  import Notice from '../shared/Notice.svelte';
  import Problem from '../shared/Problem.svelte';
  import { offerUndo } from '../shared/undo.svelte.ts';
  import { view } from '../shared/view.svelte.ts';
  import { checkOf, hindrance, sendToCheck } from './checks.svelte.ts';

  const { doubtful }: { doubtful: DoubtfulPlace } = $props();
  const { place, nowAt } = $derived(doubtful);
  const placeId = $derived(place.id);
  const action = new Action();

  // These buttons stay from place to place, and keep the focus. What they were doing does not.
  let choosing = $state(false);
  $effect(() => {
    void placeId;
    choosing = false;
    action.dismiss();
  });

  const check = $derived(checkOf(place));
  const checker = $derived(live.robot(check?.robotId ?? null)?.name ?? 'A robot');

  function vouch(method: 'review.keep' | 'review.update', verb: string) {
    void action.run(async () => {
      const vouched = await call(method, { id: place.id });
      offerUndo(`${verb} ${titleOf([vouched])}`, vouched.changeId);
    });
  }

  const send = (robot: Robot) =>
    action.run(() => sendToCheck(robot, place).then(() => (choosing = false)));
</script>

{#if check}
  <Notice icon={Bot}>
    {#if check.endedAt !== null}
      {checker}’s check has ended. {check.reason}
    {:else if check.status === 'running'}
      {checker} is on its way to look.
    {:else}
      {checker}’s check is {check.status}. {check.reason}
    {/if}
  </Notice>
{/if}
<Problem message={action.error} />

{#if choosing}
  <div class="row wraps" role="group" aria-label="Which robot?" tabindex="-1" {@attach borrowFocus}>
    <strong>Which robot?</strong>
    {#each live.robots as robot (robot.id)}
      {const why = $derived(hindrance(robot, place))}
      <button class="button" disabled={why !== null} onclick={() => send(robot)}>
        <Bot /><span class="one-line">{robot.name}{why ? ` (${why})` : ''}</span>
      </button>
    {:else}
      <span class="note">There is none yet. Add one first.</span>
    {/each}
    <button class="last button quiet" onclick={() => (choosing = false)}>Cancel</button>
  </div>
{/if}
<div class={{ 'row wraps': !choosing }} hidden={choosing}>
  <button
    class="button"
    title="It is right as it is remembered"
    onclick={singly(() => vouch('review.keep', 'Kept'))}
  >
    <Check />Keep
  </button>
  <button
    class="button"
    title={nowAt === null
      ? 'No robot has a newer view of it'
      : 'It is still here. Remember it as it looks now'}
    disabled={nowAt === null}
    onclick={singly(() => vouch('review.update', 'Updated'))}
  >
    <Refresh />Update
  </button>
  <button
    class="button"
    title="It is somewhere else now"
    onclick={() => view.useTool({ kind: 'move', place }, place.floor)}
  >
    <Move />Move
  </button>
  <button
    class="button"
    title="It has gone"
    onclick={() => (view.curating = { kind: 'retire', places: [place] })}
  >
    <Archive />Retire
  </button>
  <button class="last button" onclick={() => (choosing = true)}>
    <Bot />Send a robot to check
  </button>
</div>

<style>
  [role='group'] {
    outline: 0;
  }
  .button {
    max-width: 100%;
  }
  .last {
    margin-left: auto;
  }
</style>
