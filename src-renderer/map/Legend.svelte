<script lang="ts">
  const LINES = {
    trail: 'Trail',
    plan: 'Plan',
    'door-open': 'Open door',
    'door-closed': 'Closed door',
  };
</script>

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
  li {
    gap: 4px;
  }
  @container (width < 580px) {
    ul {
      display: none;
    }
  }
</style>
