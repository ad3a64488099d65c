<script lang="ts">
  import type { Floor } from '../../../src-main/api/records.ts';
  import { live } from '../../client/live.svelte.ts';
  import type { MapTool } from '../../shared/view.svelte.ts';
  import AnswerTool from './AnswerTool.svelte';
  import DoorTool from './DoorTool.svelte';
  import MoveTool from './MoveTool.svelte';
  import PlaceTool from './PlaceTool.svelte';
  import PoseTool from './PoseTool.svelte';
  import RenameFloor from './RenameFloor.svelte';
  import ZoneTool from './ZoneTool.svelte';

  const { tool, floor }: { tool: MapTool; floor: Floor } = $props();
</script>

{#if tool.kind === 'answer'}
  {const request = $derived(live.help.find(({ id }) => id === tool.requestId))}
  {#if request}<AnswerTool {request} />{/if}
{:else if tool.kind === 'pose'}
  {const robot = $derived(live.robot(tool.robotId))}
  {#if robot}<PoseTool {robot} floor={floor.name} />{/if}
{:else if tool.kind === 'move'}
  <MoveTool place={tool.place} />
{:else if tool.kind === 'rename-floor'}
  <RenameFloor {floor} />
{:else if tool.kind === 'place'}
  <PlaceTool floor={floor.name} />
{:else if tool.kind === 'zone'}
  <ZoneTool floor={floor.name} />
{:else}
  <DoorTool floor={floor.name} />
{/if}
