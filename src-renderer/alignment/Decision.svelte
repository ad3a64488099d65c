<!-- The foot of a pending alignment's dialog: the ways to settle it. -->
<script lang="ts">
  import type { Alignment } from '../../src-main/api/curation.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { borrowFocus } from '../shared/focus.ts';
  import { Crosshair } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import { offerUndo } from '../shared/undo.svelte.ts';
  import { view } from '../shared/view.svelte.ts';
  import { aligning } from './aligning.svelte.ts';
  import type { Proposal } from './proposal.svelte.ts';

  interface Props {
    alignment: Alignment;
    proposal: Proposal;
    /** Left to the console, if undefined. */
    asFloorMap: boolean | undefined;
    onpoint: () => void;
  }
  const { alignment, proposal, asFloorMap, onpoint }: Props = $props();
  const deciding = new Action();
  let step = $state<'new floor' | 'discard' | null>(null);
  let name = $state('');

  const { preview } = $derived(proposal);
  const isMisfit = $derived(preview?.verdict === 'different');

  function go(to: typeof step) {
    step = to;
    deciding.dismiss();
  }

  const settle = (work: (alignment: Alignment) => Promise<unknown>) =>
    deciding.run(async () => {
      const { id } = alignment;
      await work(alignment);
      aligning.closeIfOn(id);
    });

  const accept = () =>
    settle(async ({ id, source }) => {
      const { floor, transform } = preview!;
      const { changeId } = await call('alignments.accept', { id, floor, transform, asFloorMap });
      offerUndo(`Aligned the map from ${source} with ${floor}`, changeId);
      view.chooseFloor(floor);
    });

  function makeFloor(event: SubmitEvent) {
    event.preventDefault();
    void settle(async ({ id, source }) => {
      const { floor, changeId } = await call('alignments.newFloor', { id, name });
      offerUndo(`Made the map from ${source} the new floor ${floor}`, changeId);
      view.chooseFloor(floor);
    });
  }

  const discard = () => settle(({ id }) => call('alignments.discard', { id }));
</script>

<Problem message={deciding.error} />
{#if step === 'new floor'}
  <form class="row wraps" onsubmit={makeFloor} {@attach borrowFocus}>
    <p class="grows">A new floor starts with no places. The other floors keep theirs.</p>
    <input
      aria-label="Name of the new floor"
      placeholder="Name of the new floor"
      maxlength="200"
      data-first
      bind:value={name}
    />
    <button class="button" type="button" onclick={() => go(null)}>Back</button>
    <button class="button primary" disabled={!name.trim()}>Make the floor</button>
  </form>
{:else if step === 'discard'}
  <div class="row wraps" {@attach borrowFocus}>
    <p class="grows">
      The console forgets this map, and changes no place. A robot that has it takes no task, and
      brings it again when it next connects.
    </p>
    <button class="button" data-first onclick={() => go(null)}>Back</button>
    <button class="button primary" onclick={discard}>Discard the map</button>
  </div>
{:else}
  <div class="row wraps">
    <button class="button quiet" onclick={() => go('discard')}>Discard…</button>
    <button class="button" onclick={() => go('new floor')}>It is a new floor…</button>
    <button class="button" onclick={onpoint}>
      <Crosshair />{proposal.pairs ? 'Adjust the points' : 'Align by hand'}
    </button>

    {#if isMisfit}
      <label class="row">
        <input type="checkbox" bind:checked={proposal.insists} />It is right, although the walls
        differ
      </label>
    {/if}
    <button
      class="button primary"
      disabled={!preview || (isMisfit && !proposal.insists)}
      onclick={accept}
    >
      {deciding.busy ? 'Accepting…' : 'Accept this alignment'}
    </button>
  </div>
{/if}

<style>
  .row.wraps {
    justify-content: end;
    gap: 8px;
  }
  label {
    margin: 0 4px 0 12px;
  }
  p {
    flex-basis: 260px;
    text-align: end;
  }
  form input {
    width: 240px;
  }
</style>
