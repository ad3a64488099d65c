<script lang="ts">
  import { live } from '../client/live.svelte.ts';
  import { insight } from './insight.svelte.ts';

  const DAYS = [7, 30, 90, 365];
</script>

<select aria-label="Period" bind:value={() => insight.days, (days) => insight.chooseDays(days)}>
  <option value={1}>Today</option>
  {#each DAYS as days (days)}<option value={days}>Last {days} days</option>{/each}
  <option value={null}>Choose dates…</option>
</select>
{#if insight.days === null}
  <input type="date" aria-label="From" max="9999-12-31" bind:value={insight.dates.from} />
  <span class="note" aria-hidden="true">to</span>
  <input type="date" aria-label="To" max="9999-12-31" bind:value={insight.dates.to} />
{/if}
<select
  aria-label="Robot"
  bind:value={() => insight.robot?.id ?? null, (id) => (insight.robotId = id)}
>
  <option value={null}>All robots</option>
  {#each live.robots as { id, name } (id)}<option value={id}>{name}</option>{/each}
</select>
