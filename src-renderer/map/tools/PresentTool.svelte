<script lang="ts">
  import { live } from '../../client/live.svelte.ts';
  import type { MapTool } from '../../shared/view.svelte.ts';
  import AnswerTool from './AnswerTool.svelte';
  import DoorTool from './DoorTool.svelte';
  import PlaceTool from './PlaceTool.svelte';
  import PoseTool from './PoseTool.svelte';
  import ZoneTool from './ZoneTool.svelte';

  const { tool, floor }: { tool: MapTool; floor: string } = $props();
</script>

{#if tool.kind === 'answer'}
  {const request = $derived(live.help.find(({ id }) => id === tool.requestId))}
  {#if request}<AnswerTool {request} />{/if}
{:else if tool.kind === 'pose'}
  {const robot = $derived(live.robot(tool.robotId))}
  {#if robot}<PoseTool {robot} {floor} />{/if}
{:else if tool.kind === 'place'}
  <PlaceTool {floor} />
{:else if tool.kind === 'zone'}
  <ZoneTool {floor} />
{:else}
  <DoorTool {floor} />
{/if}
