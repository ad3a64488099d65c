<script lang="ts">
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import { robotName } from '../dialogue/answers.ts';
  import StatusBadge from '../robots/StatusBadge.svelte';
  import { STATUS } from '../robots/tasks.ts';
  import Dialog from '../shared/Dialog.svelte';
  import Empty from '../shared/Empty.svelte';
  import { counted, moment } from '../shared/format.ts';
  import { Search } from '../shared/icons.ts';
  import Loading from '../shared/Loading.svelte';
  import PageTurner from '../shared/PageTurner.svelte';
  import Problem from '../shared/Problem.svelte';
  import { view } from '../shared/view.svelte.ts';
  import { Exporting } from './exporting.svelte.ts';
  import ExportList from './ExportList.svelte';
  import { ReplayIcon } from './icons.ts';
  import { filter, openReplay } from './opening.svelte.ts';

  const PAGE = 40;

  const exporting = new Exporting();
  const found = query(
    'tasks.search',
    () => ({
      text: filter.text,
      robotId: filter.robotId || undefined,
      status: filter.status || undefined,
      before: filter.pagesAfter.at(-1),
      // One more tells whether there is an older page.
      limit: PAGE + 1,
    }),
    () => live.changes.tasks,
  );
  const tasks = $derived(found.value?.slice(0, PAGE));
  const isFiltered = $derived(Boolean(filter.text || filter.robotId || filter.status));
  let list: HTMLElement;

  function turnTo(pagesAfter: string[]) {
    filter.pagesAfter = pagesAfter;
    list.scrollTo(0, 0);
  }
</script>

<Dialog title="Replay a task" width="760px" onclose={() => view.closeDialog()}>
  <search class="field" oninput={() => turnTo([])}>
    <input
      type="search"
      aria-label="Search tasks"
      placeholder="Search goals, or give an id"
      maxlength="200"
      data-first
      bind:value={filter.text}
    />
    <select aria-label="Robot" bind:value={filter.robotId}>
      <option value="">Any robot</option>
      {#each live.robots as { id, name } (id)}<option value={id}>{name}</option>{/each}
    </select>
    <select aria-label="Status" bind:value={filter.status}>
      <option value="">Any status</option>
      {#each Object.entries(STATUS) as [value, { name }] (value)}
        <option {value}>{name}</option>
      {/each}
    </select>
  </search>
  <ExportList {exporting} />
  {#if found.error}<div class="problem"><Problem message={found.error} /></div>{/if}

  <div class="tasks scrolls" bind:this={list}>
    {#if tasks?.length === 0 && isFiltered}
      <Empty icon={Search} title="No task matches">Try fewer words, or any robot and status.</Empty>
    {:else if tasks?.length === 0}
      <Empty icon={ReplayIcon} title="No tasks yet">
        Every task is recorded as it runs, and can be replayed from here.
      </Empty>
    {:else if tasks}
      <ul aria-label="Tasks">
        {#each tasks as task (task.id)}
          <li>
            <button class="row" title={task.goal} onclick={() => openReplay(task.id)}>
              <ReplayIcon />
              <span class="grows">
                <strong class="one-line">{task.goal}</strong>
                <span class="note one-line">
                  {task.id} · {robotName(task.robotId)} · {moment(task.createdAt)} ·
                  {counted(task.decisions, 'decision')} · {counted(task.questions, 'question')}
                </span>
              </span>
              <StatusBadge status={task.status} />
            </button>
          </li>
        {/each}
      </ul>
    {:else if !found.error}
      <Loading words="Loading the tasks…" />
    {/if}
  </div>

  <PageTurner result={found} size={PAGE} cursors={filter.pagesAfter} onturn={turnTo} />
</Dialog>

<style>
  search {
    flex: none;
    grid-template-columns: 2fr 1fr 1fr;
    gap: 8px;
    padding: 12px 18px;
    border-bottom: 1px solid var(--line);
  }
  .problem {
    padding: 8px 18px;
  }
  .tasks {
    display: flex;
    flex: 0 1 520px;
    flex-direction: column;
  }
  li {
    border-bottom: 1px solid var(--line);
  }
  li button {
    gap: 12px;
    width: 100%;
    padding: 8px 18px;
  }
  li button:hover {
    background: var(--sunken);
  }
  li :global(.lucide) {
    color: var(--blue);
  }
  .tasks + :global(.pages) {
    --padding: 8px 18px;
    border-top: 1px solid var(--line);
  }
</style>
