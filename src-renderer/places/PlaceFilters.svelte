<script lang="ts">
  import { live } from '../client/live.svelte.ts';
  import { Search } from '../shared/icons.ts';
  import { view } from '../shared/view.svelte.ts';
  import { filters } from './filters.svelte.ts';

  const METRES = [5, 10, 25, 50];
</script>

<search class="stack">
  <label class="row">
    <Search />
    <input
      type="search"
      aria-label="Search places"
      placeholder="Search names, objects and dialogue"
      maxlength="2000"
      bind:value={filters.text}
    />
  </label>
  <div class="row field">
    <select
      class={{ narrows: filters.status !== 'active' }}
      aria-label="Filter by status"
      bind:value={filters.status}
    >
      <option value="active">Active</option>
      <option value="retired">Retired</option>
      <option value="any">Any status</option>
    </select>
    <select
      class={{ narrows: filters.floor }}
      aria-label="Filter by floor"
      disabled={filters.near !== undefined}
      bind:value={() => filters.floor?.id ?? null, (id) => (filters.floorId = id)}
    >
      <option value={null}>All floors</option>
      {#each live.floors as { id, name } (id)}<option value={id}>{name}</option>{/each}
    </select>
    <select
      class={{ narrows: filters.near }}
      aria-label="Filter by distance"
      title={filters.origin ? undefined : 'Choose a robot whose place is known'}
      disabled={!filters.origin}
      bind:value={() => filters.near?.within ?? null, (metres) => (filters.within = metres)}
    >
      <option value={null}>Anywhere</option>
      {#each METRES as metres (metres)}
        <option value={metres}>{metres} m of {view.robot?.name}</option>
      {/each}
    </select>
  </div>
</search>

<style>
  search {
    gap: 6px;
    padding: 10px 14px 4px;
  }
  label {
    position: relative;
  }
  label :global(.lucide) {
    position: absolute;
    left: 10px;
    color: var(--muted);
  }
  input {
    padding-left: 31px;
  }
  .field {
    grid-template-columns: 6fr 6.2fr 7fr;
  }
  select {
    height: 28px;
    padding: 0 19px 0 8px;
    background-position-x:
      right 12px,
      right 8px;
    font-size: 12px;
    text-overflow: ellipsis;
  }
  .narrows {
    border-color: var(--blue);
    background-color: var(--blue-wash);
    color: var(--blue);
  }
</style>
