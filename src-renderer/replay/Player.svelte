<script lang="ts">
  import { onMount } from 'svelte';
  import { whereaboutsAt } from '../../src-main/api/playhead.ts';
  import type { Replay } from '../../src-main/api/replay-methods.ts';
  import StatusBadge from '../robots/StatusBadge.svelte';
  import Empty from '../shared/Empty.svelte';
  import { moment, shortName } from '../shared/format.ts';
  import { MapIcon } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import DecisionList from './DecisionList.svelte';
  import DialogueList from './DialogueList.svelte';
  import EraseViews from './EraseViews.svelte';
  import ExportButtons from './ExportButtons.svelte';
  import { Exporting } from './exporting.svelte.ts';
  import ExportList from './ExportList.svelte';
  import { steer } from './keys.ts';
  import { Playback } from './playback.svelte.ts';
  import ReplayMap from './ReplayMap.svelte';
  import Transport from './Transport.svelte';
  import Views from './Views.svelte';

  interface Props {
    replay: Replay;
    atDecision?: number;
    problem: string | null;
  }
  const { replay, atDecision, problem }: Props = $props();
  const { task, robot } = $derived(replay);
  const playback = new Playback(() => replay);
  const exporting = new Exporting();
  const here = $derived(whereaboutsAt(replay, playback.time));
  const floor = $derived(replay.floors.find(({ name }) => name === here?.floor));
  let body: HTMLElement;

  function onkeydown(event: KeyboardEvent) {
    if (!body.closest('[inert]')) steer(playback, event);
  }

  onMount(() => {
    playback.seek(replay.decisions.find(({ number }) => number === atDecision)?.time ?? 0);
  });
</script>

<svelte:window {onkeydown} />

<div class="facts-bar row">
  <StatusBadge status={task.status} />
  <p class="note grows one-line" title={task.reason}>
    {task.id} · {robot.name} · {moment(task.createdAt)} · {shortName(task.navigator)}
    {#if task.reason}· {task.reason}{/if}
  </p>
  {#if replay.recordedViews > 0 && task.endedAt !== null}<EraseViews {replay} />{/if}
  <ExportButtons {exporting} taskId={task.id} speed={playback.speed} />
</div>
<ExportList {exporting} taskId={task.id} />
{#if problem}<div class="problem"><Problem message={problem} /></div>{/if}

<div class="body" bind:this={body}>
  <section class="map-pane" aria-label="Replayed map">
    {#if floor && here}
      {#key floor.id}<ReplayMap {replay} {floor} {here} time={playback.time} />{/key}
    {:else}
      <Empty icon={MapIcon} title="No position was stored">
        The console closed before it had stored which floor the robot was on.
      </Empty>
    {/if}
  </section>
  <div class="seen pane">
    <Views {replay} {playback} />
    <DialogueList {replay} {playback} />
  </div>
  <DecisionList {replay} {playback} />
</div>
<Transport {replay} {playback} />

<style>
  .facts-bar {
    position: relative;
    flex: none;
    padding: 7px 12px 7px 18px;
    border-bottom: 1px solid var(--line);
  }
  .problem {
    padding: 8px 12px;
  }
  .body {
    display: grid;
    flex: 1;
    grid-template-rows: minmax(0, 1fr);
    grid-template-columns: minmax(0, 1fr) clamp(min(400px, 32%), 45dvh, 460px) clamp(
        280px,
        24%,
        380px
      );
    min-height: 0;
  }
  .seen {
    border-inline: 1px solid var(--line);
  }
  .body :global(h3) {
    flex: none;
    padding: 8px 14px 4px;
    color: var(--muted);
    font-size: 12px;
  }
  @media (width < 1040px) {
    .body {
      grid-template: 300px 520px / 1fr 1fr;
      overflow-y: auto;
    }
    .map-pane {
      grid-column: 1 / -1;
      min-height: 0;
    }
  }
  @media (width < 760px) {
    .facts-bar {
      flex-wrap: wrap;
    }
    .facts-bar p {
      flex-basis: 60%;
    }
    .body {
      grid-template: 280px 560px 360px / minmax(0, 1fr);
    }
  }
</style>
