<script lang="ts">
  import type { Alignment } from '../../src-main/api/curation.ts';
  import type { Point } from '../../src-main/api/records.ts';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import Dialog from '../shared/Dialog.svelte';
  import { borrowFocus } from '../shared/focus.ts';

  import { Spinner, Warning } from '../shared/icons.ts';
  import Notice from '../shared/Notice.svelte';
  import Problem from '../shared/Problem.svelte';
  import Accepted from './Accepted.svelte';
  import { aligning } from './aligning.svelte.ts';
  import Decision from './Decision.svelte';
  import Findings from './Findings.svelte';
  import { unpacked } from './maps.svelte.ts';
  import Overlay from './Overlay.svelte';
  import PointPicker from './PointPicker.svelte';
  import { Proposal } from './proposal.svelte.ts';
  import Standing from './Standing.svelte';

  const { alignment }: { alignment: Alignment } = $props();
  const proposal = new Proposal(() => alignment);
  const { preview, floor } = $derived(proposal);
  const isPending = $derived(alignment.status === 'pending');

  const packedMap = query(
    'alignments.map',
    () => ({ id: alignment.id }),
    () => [alignment.transform, alignment.agreement],
  );
  const packedFloor = query(
    'floors.map',
    () => ({ id: floor?.id ?? '' }),
    () => floor?.mapRevision,
  );
  const places = query(
    'places.list',
    () => ({ floor: floor?.name }),
    () => live.changes.places,
  );
  const map = unpacked(() => packedMap.value);
  const floorMap = unpacked(() => packedFloor.value);

  let isPointing = $state(false);
  let asFloorMap = $state<boolean>();
  let picked = $state.raw<Point | null>(null);

  function stopPointing() {
    proposal.forgetPoints();
    isPointing = false;
  }
</script>

{#snippet comparing()}<span class="row note">
    <Spinner class="spins" />Comparing the walls…
  </span>{/snippet}

<Dialog
  title="{isPending ? 'Align the' : 'The'} map from {alignment.source}"
  width="1400px"
  isForm
  onclose={() => aligning.close()}
>
  {#snippet tools()}
    <Standing {alignment} />
    <button class="button small quiet" onclick={() => aligning.list()}>All alignments</button>
  {/snippet}

  {#if isPointing}
    <div class="guidance" aria-live="polite">
      {#if !proposal.pairs}
        <strong>Click the same spot on each map, and then another.</strong>
        <span class="note">Corners that are far apart do best.</span>
      {:else if preview}
        <strong>{preview.reason}</strong>
        <span class="note">Choose A or B to place it again.</span>
      {:else if proposal.error}
        <Problem message={proposal.error} />
      {:else}
        {@render comparing()}
      {/if}
    </div>
    <div class="body pair" tabindex="-1" {@attach borrowFocus}>
      <PointPicker title="The new map" grid={map.value} bind:points={proposal.onMap} />
      <PointPicker title={floor?.name ?? ''} grid={floorMap.value} bind:points={proposal.onFloor} />
    </div>
    <div class="dialog-foot">
      <div class="pointing-foot row wraps">
        <label class="row">
          <input type="checkbox" bind:checked={proposal.snap} />Snap to walls
        </label>
        <button class="button" onclick={stopPointing}>Forget the points</button>
        <button
          class="button primary"
          disabled={!proposal.pairs || !preview}
          onclick={() => (isPointing = false)}
        >
          Preview
        </button>
      </div>
    </div>
  {:else}
    <div class="body">
      {#key floor?.id}<Overlay
          map={map.value}
          floor={floorMap.value}
          places={places.value ?? []}
          {preview}
          {picked}
        />{/key}
      <div class="side pane">
        <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
        <div class="stack scrolls" tabindex="0">
          {#if isPending}
            <div class="choices">
              <label class="field">
                Floor
                <select bind:value={() => floor?.id ?? '', (id) => proposal.chooseFloor(id)}>
                  {#each live.floors as { id, name } (id)}<option value={id}>{name}</option>{/each}
                </select>
              </label>
              <label class="field">
                Draw the floor by
                <select bind:value={asFloorMap}>
                  <option value={undefined}>The fuller map</option>
                  <option value={true}>The new map</option>
                  <option value={false}>Its present map</option>
                </select>
              </label>
            </div>
          {:else}
            <h3>On {alignment.floor}</h3>
          {/if}
          <Problem message={proposal.error ?? packedMap.error ?? packedFloor.error} />
          {#if preview}
            <Findings {preview} {isPending} onpick={(place) => (picked = place)} />
          {:else if !proposal.error}
            {@render comparing()}
          {/if}
        </div>
        <div class="caution">
          <Notice icon={Warning} amber={isPending}>
            <strong>A wrong alignment sends robots to the wrong places.</strong>
            Check that the walls lie on each other, the right way round. You can roll it back.
          </Notice>
        </div>
      </div>
    </div>
    <div class="dialog-foot">
      {#if isPending}
        <Decision {alignment} {proposal} {asFloorMap} onpoint={() => (isPointing = true)} />
      {:else}
        <Accepted {alignment} />
      {/if}
    </div>
  {/if}
</Dialog>

<style>
  .body {
    display: grid;
    flex: 0 1 auto;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) 340px;
    height: 760px;
    min-height: 0;
    outline: 0;
  }
  .pair {
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }
  .body > :global(.pane:last-child) {
    border-left: 1px solid var(--line);
  }
  .body :global(.map-pane) {
    min-height: 0;
  }
  .side .stack {
    gap: 14px;
    padding: 14px 18px;
  }
  .choices {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 8px;
  }
  select {
    padding-right: 24px;
    text-overflow: ellipsis;
  }
  .caution {
    padding: 8px 12px 12px;
  }
  .guidance {
    padding: 8px 18px;
    border-bottom: 1px solid var(--line);
  }
  .pointing-foot {
    justify-content: end;
    gap: 8px;
  }
  .pointing-foot label {
    margin-right: 8px;
  }
  @media (width < 760px) {
    .body {
      grid-template: repeat(2, minmax(0, 1fr)) / minmax(0, 1fr);
    }
  }
</style>
