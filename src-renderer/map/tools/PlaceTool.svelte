<script lang="ts">
  import type { Point } from '../../../src-main/api/records.ts';
  import { call } from '../../client/http.ts';
  import { borrowFocus } from '../../shared/focus.ts';
  import { coordinates } from '../../shared/format.ts';
  import { offerUndo } from '../../shared/undo.svelte.ts';
  import { view } from '../../shared/view.svelte.ts';
  import Marker from '../Marker.svelte';
  import Pointing from './Pointing.svelte';
  import ToolForm from './ToolForm.svelte';

  const { floor }: { floor: string } = $props();
  let at = $state.raw<Point | null>(null);
  let name = $state('');
  let description = $state('');

  async function save() {
    const place = await call('places.create', { ...at!, floor, name, description });
    offerUndo(`Added “${place.name}”`, place.changeId);
    view.openPlace(place.id);
  }
</script>

{#if at}
  <Marker {at} layer="prompt"><span class="place-pin chosen"></span></Marker>
  <ToolForm title="New place" note="at {coordinates(at)}" {save}>
    <input aria-label="Name" placeholder="Name" required bind:value={name} {@attach borrowFocus} />
    <input aria-label="Description" placeholder="Description (optional)" bind:value={description} />
  </ToolForm>
{:else}
  <Pointing prompt="Click where the new place is" onpick={(point) => (at = point)} />
{/if}
