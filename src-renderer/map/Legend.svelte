<script lang="ts">
  import type { Door, Robot } from '../../src-main/api/records.ts';
  import { candidatesOf } from '../shared/candidates.ts';
  import { DOOR_LOOKS, lookOf } from './features/doors.ts';
  import { hueOf, isGhost, poseOf } from './robots.ts';

  const CANDIDATES = { unexplored: 'Unexplored', new: 'New', visited: 'Visited' };

  interface Props {
    robots: Robot[];
    doors: Door[];
    withZones: boolean;
    withDoubts: boolean;
  }
  const { robots, doors, withZones, withDoubts }: Props = $props();

  // Only what is on this floor is explained, which keeps the legend short.
  const lines = $derived([
    ...(robots.length > 0 ? Object.entries({ trail: 'Trail', plan: 'Plan' }) : []),
    ...Object.entries(DOOR_LOOKS).filter(([look]) => doors.some((door) => lookOf(door) === look)),
  ]);
  const choosing = $derived(robots.find(({ id }) => candidatesOf(id).length > 0));
  const withGhosts = $derived(robots.some((robot) => isGhost(robot) && poseOf(robot)));
</script>

<div class="legend note">
  {#if choosing}
    <ul class={hueOf(choosing.id)} aria-label="Legend of candidates">
      {#if robots.length > 1}<li><strong>{choosing.name}</strong></li>{/if}
      {#each Object.entries(CANDIDATES) as [state, name] (state)}
        <li class="row"><span class="candidate {state}" aria-hidden="true">C</span>{name}</li>
      {/each}
      <li class="row"><span class="candidate doorway" aria-hidden="true">C</span>Doorway</li>
    </ul>
  {/if}
  {#if lines.length > 0 || withZones || withDoubts}
    <ul aria-label="Legend">
      {#each lines as [kind, name] (kind)}
        <li class="row">
          <svg width="18" height="6" aria-hidden="true">
            <path class={kind} d="M2 3H16" />
          </svg>{name}
        </li>
      {/each}
      {#if withZones}
        <li class="row">
          <svg width="18" height="12" aria-hidden="true">
            <path class="zone" d="M1 1H17V11H1Z" />
          </svg>
          Keep out
        </li>
      {/if}
      {#if withDoubts}<li class="row"><span class="place-pin doubted"></span>In doubt</li>{/if}
      {#if withGhosts}<li class="row"><span class="ghost"></span>Last seen</li>{/if}
    </ul>
  {/if}
</div>

<style>
  .legend {
    position: absolute;
    inset: auto 120px 16px;
    display: grid;
    justify-items: center;
    gap: 2px;
    font-size: 11px;
    white-space: nowrap;
    pointer-events: none;
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 2px 10px;
    padding: 2px 8px;
    border-radius: var(--radius);
    background: color-mix(in srgb, var(--canvas) 90%, transparent);
  }
  .candidate {
    line-height: 12px;
  }
  .ghost {
    width: 12px;
    height: 12px;
    border: 1px dashed var(--blue);
    border-radius: 50%;
    background: var(--raised);
  }
  li {
    gap: 4px;
  }
  @container (width < 580px) {
    .legend {
      display: none;
    }
  }
</style>
