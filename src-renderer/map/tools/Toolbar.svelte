<script lang="ts">
  import type { Door, Floor } from '../../../src-main/api/records.ts';
  import { counted } from '../../shared/format.ts';
  import { Locate, MapPinPlus, Pencil } from '../../shared/icons.ts';
  import { view } from '../../shared/view.svelte.ts';
  import { panel } from '../features/panel.svelte.ts';
  import { Ban, DoorClosed, List } from '../icons.ts';
  import FloorChoice from './FloorChoice.svelte';

  const ADDITIONS = [
    { kind: 'place', Icon: MapPinPlus, word: 'Place', label: 'Add a place' },
    { kind: 'zone', Icon: Ban, word: 'Keep-out', label: 'Draw a keep-out zone' },
    { kind: 'door', Icon: DoorClosed, word: 'Door', label: 'Mark a door' },
  ] as const;

  const { floor, doors }: { floor: Floor; doors: Door[] } = $props();

  const robot = $derived(view.robot);
  const suggested = $derived(doors.filter(({ status }) => status === 'suggested'));

  function reviewNext() {
    const next = suggested.findIndex(({ id }) => panel.has('door', id)) + 1;
    panel.choose('door', suggested[next % suggested.length]!.id);
  }
</script>

<div class="toolbar row">
  <FloorChoice {floor}>
    <button
      class="rename button small quiet icon"
      aria-label="Rename the floor"
      title="Rename the floor"
      onclick={() => view.useTool({ kind: 'rename-floor' })}
    >
      <Pencil />
    </button>
  </FloorChoice>
  <div class="tools floating" role="group" aria-label="Map tools">
    {#each ADDITIONS as { kind, Icon, word, label } (kind)}
      <button
        class="button quiet"
        aria-label={label}
        title={label}
        onclick={() => view.useTool({ kind })}
      >
        <Icon /><span>{word}</span>
      </button>
    {/each}
    {#if robot}
      <button
        class="button quiet"
        aria-label="Set pose of {robot.name}"
        title={robot.poseSetBy
          ? `Show where ${robot.name} stands`
          : `The pose of ${robot.name} cannot be set now`}
        disabled={!robot.poseSetBy}
        onclick={() => view.setPoseOf(robot.id)}
      >
        <Locate /><span>Set pose</span>
      </button>
    {/if}
  </div>
  <div class="floating">
    <button
      class="button quiet icon"
      aria-label="Zones and doors"
      title="Zones and doors"
      aria-expanded={panel.listing}
      onclick={() => panel.toggleList()}
    >
      <List />
    </button>
  </div>
  {#if suggested.length > 0}
    <button class="review button small attention" onclick={reviewNext}>
      <DoorClosed />Review {counted(suggested.length, 'possible door')}
    </button>
  {/if}
</div>

<style>
  .toolbar {
    position: relative;
    gap: 6px;
    width: 100%;
    pointer-events: none;
  }
  .floating,
  .review {
    display: flex;
    pointer-events: auto;
  }
  .quiet {
    border-radius: 9px;
    color: var(--text);
  }
  .rename {
    margin: 0 -8px 0 -6px;
    color: var(--muted);
  }
  .tools .button {
    padding: 0 9px;
  }
  [aria-expanded='true'] {
    background: var(--hover);
  }
  .review {
    position: absolute;
    top: calc(100% + 8px);
    box-shadow: var(--shadow);
  }
  @container (width < 540px) {
    .tools span {
      display: none;
    }
    /* The panel would lie under it. */
    .toolbar:has(.review) {
      margin-bottom: 36px;
    }
  }
</style>
