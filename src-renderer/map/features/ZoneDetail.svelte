<script lang="ts">
  import type { Zone } from '../../../src-main/api/records.ts';
  import { Action } from '../../client/action.svelte.ts';
  import { call } from '../../client/http.ts';
  import Problem from '../../shared/Problem.svelte';
  import { pointInside } from '../shapes.ts';
  import { panel } from './panel.svelte.ts';
  import Sheet from './Sheet.svelte';
  import { WHAT_ZONES_BIND } from './zones.ts';

  const { zone }: { zone: Zone } = $props();
  const removing = new Action();

  async function remove() {
    const { id, floor, name, corners } = zone;
    await call('zones.remove', { id });
    panel.removed = { name, undo: () => call('zones.create', { floor, name, corners }) };
  }
</script>

<Sheet title={zone.name} about={pointInside(zone.corners)} onclose={() => (panel.chosen = null)}>
  <p class="note">{WHAT_ZONES_BIND}</p>
  <button class="button" onclick={() => removing.run(remove)}>Remove this zone</button>
  <Problem message={removing.error} />
</Sheet>
