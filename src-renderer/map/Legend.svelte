<script lang="ts">
  const LINES = {
    trail: 'Trail',
    plan: 'Plan',
    'door-open': 'Open door',
    'door-closed': 'Closed door',
  };
  const CANDIDATES = { unexplored: 'Unexplored', new: 'New', visited: 'Visited' };

  const { withCandidates }: { withCandidates: boolean } = $props();
</script>

{#if withCandidates}
  <ul class="row note upper" aria-label="Legend of candidates">
    {#each Object.entries(CANDIDATES) as [state, name] (state)}
      <li class="row"><span class="candidate {state}" aria-hidden="true">C</span>{name}</li>
    {/each}
    <li class="row"><span class="candidate doorway" aria-hidden="true">C</span>Doorway</li>
  </ul>
{/if}
<ul class="row note" aria-label="Legend">
  {#each Object.entries(LINES) as [kind, name] (kind)}
    <li class="row">
      <svg width="18" height="6" aria-hidden="true"><path class={kind} d="M2 3H16" /></svg>{name}
    </li>
  {/each}
</ul>

<style>
  ul {
    position: absolute;
    bottom: 16px;
    left: 50%;
    gap: 12px;
    padding: 2px 8px;
    border-radius: var(--radius);
    background: color-mix(in srgb, var(--canvas) 90%, transparent);
    font-size: 11px;
    white-space: nowrap;
    translate: -50%;
    pointer-events: none;
  }
  .upper {
    bottom: 38px;
  }
  .candidate {
    line-height: 12px;
  }
  li {
    gap: 4px;
  }
  @container (width < 580px) {
    ul {
      display: none;
    }
  }
</style>
