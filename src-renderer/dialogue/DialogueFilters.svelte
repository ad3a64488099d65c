<script lang="ts">
  import type { QuestionKind } from '../../src-main/api/records.ts';
  import { live } from '../client/live.svelte.ts';
  import { Filter } from '../insight/icons.ts';
  import { Search } from '../shared/icons.ts';
  import { filters } from './filters.svelte.ts';
  import PlaceChoice from './PlaceChoice.svelte';

  const KINDS: Record<QuestionKind, string> = {
    direction: 'Which way?',
    landmark: 'Landmark',
    target: 'Target',
    door: 'Door',
    assist: 'Other help',
  };
  /** Without one, a browser takes years of six digits. */
  const LAST_DATE = '9999-12-31';

  let isOpen = $state(filters.count > 0);
</script>

<search class="stack">
  <div class="row top">
    <label class="row grows words">
      <Search />
      <input
        type="search"
        aria-label="Search the dialogue"
        placeholder="Search the dialogue"
        title="Searches questions, answers, goals and authors"
        maxlength="200"
        bind:value={filters.text}
      />
    </label>
    <button
      class={['button', { narrows: filters.count > 0 }]}
      aria-expanded={isOpen}
      onclick={() => (isOpen = !isOpen)}
    >
      <Filter />Filter{filters.count > 0 ? ` (${filters.count})` : ''}
    </button>
  </div>
  {#if isOpen}
    <div class="field">
      <select
        class={{ narrows: filters.robot }}
        aria-label="Filter by robot"
        bind:value={() => filters.robot?.id ?? null, (id) => (filters.robotId = id)}
      >
        <option value={null}>All robots</option>
        {#each live.robots as { id, name } (id)}<option value={id}>{name}</option>{/each}
      </select>
      <select
        class={{ narrows: filters.kind }}
        aria-label="Filter by kind"
        bind:value={filters.kind}
      >
        <option value={null}>All kinds</option>
        {#each Object.entries(KINDS) as [kind, name] (kind)}<option value={kind}>
            {name}
          </option>{/each}
      </select>
      <PlaceChoice />
      <label class="note">
        From
        <input
          class={{ narrows: filters.from }}
          type="date"
          max={LAST_DATE}
          bind:value={filters.from}
        />
      </label>
      <label class="note">
        To
        <input
          class={{ narrows: filters.to }}
          type="date"
          max={LAST_DATE}
          bind:value={filters.to}
        />
      </label>
    </div>
  {/if}
</search>

<style>
  search {
    flex: none;
    gap: 6px;
    padding: 10px 14px;
    border-bottom: 1px solid var(--line);
  }
  .top {
    gap: 6px;
  }
  .words {
    position: relative;
  }
  .words :global(.lucide) {
    position: absolute;
    left: 10px;
    color: var(--muted);
  }
  .words input {
    padding-left: 31px;
  }
  .button {
    padding: 0 9px;
    font-size: 12px;
  }
  .field {
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 6px;
    font-size: 12px;
    font-weight: 400;
  }
  .field :is(select, input) {
    height: 28px;
    padding: 0 4px 0 8px;
    color: var(--text);
  }
  .field select {
    padding-right: 24px;
    text-overflow: ellipsis;
  }
  search :is(.button, .field :is(select, input)).narrows {
    border-color: var(--blue);
    background-color: var(--blue-wash);
    color: var(--blue);
  }
</style>
