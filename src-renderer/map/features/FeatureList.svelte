<script lang="ts">
  import type { Door, Zone } from '../../../src-main/api/records.ts';
  import { coordinates } from '../../shared/format.ts';
  import { midpoint } from '../shapes.ts';
  import { nameOf } from './doors.ts';
  import DoorState from './DoorState.svelte';
  import { panel } from './panel.svelte.ts';
  import Sheet from './Sheet.svelte';

  const { doors, zones, hidden }: { doors: Door[]; zones: Zone[]; hidden: boolean } = $props();

  const needsReview = ({ status }: Door) => Number(status === 'suggested');
  const ordered = $derived(doors.toSorted((a, b) => needsReview(b) - needsReview(a)));
</script>

<Sheet title="Zones and doors" {hidden} onclose={() => (panel.listing = false)}>
  <h4 class="note">Keep-out zones</h4>
  {#if zones.length > 0}
    <ul aria-label="Keep-out zones">
      {#each zones as { id, name } (id)}
        <li>
          <button class="row" onclick={() => panel.choose('zone', id)}>
            <span class="one-line">{name}</span>
          </button>
        </li>
      {/each}
    </ul>
  {:else}
    <p class="note">None on this floor. Draw one with <strong>Keep-out</strong>.</p>
  {/if}

  <h4 class="note">Doors</h4>
  {#if doors.length > 0}
    <ul aria-label="Doors">
      {#each ordered as door (door.id)}
        <li>
          <button class="row" onclick={() => panel.choose('door', door.id)}>
            <span class="grows one-line">
              {nameOf(door)}
              {#if !door.name}<span class="note">
                  {coordinates(midpoint(door.from, door.to))}
                </span>{/if}
            </span>
            <DoorState {door} />
          </button>
        </li>
      {/each}
    </ul>
  {:else}
    <p class="note">None on this floor. Mark one with <strong>Door</strong>.</p>
  {/if}
</Sheet>

<style>
  ul {
    margin: -6px -6px 0;
  }
  p {
    margin-top: -4px;
  }
  button {
    width: 100%;
    height: 30px;
    padding: 0 6px;
    border-radius: var(--radius);
    outline-offset: -2px;
  }
  button:hover {
    background: var(--sunken);
  }
</style>
