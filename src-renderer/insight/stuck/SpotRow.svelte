<script lang="ts">
  import type { StuckSpot } from '../../../src-main/api/insight-methods.ts';
  import { robotName } from '../../dialogue/answers.ts';
  import { compact, coordinates, counted, moment } from '../../shared/format.ts';
  import { ChevronDown, ChevronRight, Locate } from '../../shared/icons.ts';
  import { view } from '../../shared/view.svelte.ts';
  import ReplayLink from '../../replay/ReplayLink.svelte';
  import { causesOf, nameOf } from './spots.ts';

  const { spot, isOpen, ontoggle }: { spot: StuckSpot; isOpen: boolean; ontoggle: () => void } =
    $props();
  const unlisted = $derived(spot.count - spot.holdups.length);
  let row: HTMLElement;

  function showOnMap() {
    const { floor, x, y } = spot;
    view.uncover();
    view.showOnMap(floor, [{ x, y }]);
  }

  // It may have been chosen on the map.
  $effect(() => {
    if (isOpen) row.scrollIntoView({ block: 'nearest' });
  });
</script>

<li bind:this={row} class={['spot', { isOpen }]}>
  <button class="head row" aria-expanded={isOpen} onclick={ontoggle}>
    <span class="badge amber">{compact(spot.count)}</span>
    <span class="grows">
      <strong class="one-line" title={nameOf(spot)}>{nameOf(spot)}</strong>
      <span class="note">{causesOf(spot)}</span>
    </span>
    {#if spot.near !== null}<span class="note">{coordinates(spot)}</span>{/if}
    {#if isOpen}<ChevronDown />{:else}<ChevronRight />{/if}
  </button>
  {#if isOpen}
    <div class="stack">
      <button class="link" onclick={showOnMap}><Locate />Show on the live map</button>
      <ul class="stack" aria-label="Holdups">
        {#each spot.holdups as holdup, index (index)}
          <li class="holdup">
            <p class="row">
              <span class="grows one-line" title={holdup.goal}>
                <strong>{robotName(holdup.robotId)}</strong> · {holdup.goal}
              </span>
              <ReplayLink taskId={holdup.taskId} />
            </p>
            <p class="note">{moment(holdup.heldAt)} · {holdup.detail}</p>
          </li>
        {/each}
      </ul>
      {#if unlisted > 0}<p class="note">And {counted(unlisted, 'earlier holdup')}.</p>{/if}
    </div>
  {/if}
</li>

<style>
  .spot {
    border-bottom: 1px solid var(--line);
  }
  .head {
    gap: 10px;
    width: 100%;
    padding: 8px 14px;
  }
  .head:hover,
  .isOpen {
    background: var(--sunken);
  }
  .head > :global(.lucide) {
    color: var(--muted);
  }
  .badge {
    justify-content: center;
    min-width: 38px;
  }
  div {
    gap: 4px;
    padding: 0 14px 10px;
    font-size: 12px;
  }
  div > .link {
    justify-self: start;
    min-height: 24px;
  }
  .holdup {
    padding-left: 10px;
    border-left: 2px solid var(--amber-line);
  }
</style>
