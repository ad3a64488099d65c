<script lang="ts">
  import { messageOf } from '../../src-main/api/errors.ts';
  import { call } from '../client/http.ts';
  import { Upload } from '../shared/icons.ts';
  import type { Draft } from './draft.svelte.ts';

  const MAX_BYTES = 100_000;

  const { draft, onimported }: { draft: Draft; onimported: (fileName: string) => void } = $props();
  let chooser: HTMLInputElement;

  async function read(file: File) {
    if (file.size > MAX_BYTES) throw new Error('It is too large to be a profile.');
    draft.adopt(await call('profiles.read', { text: await file.text() }));
    onimported(file.name);
    if (draft.diagnosis) void draft.check();
  }

  function choose() {
    const [file] = chooser.files ?? [];
    // The same file may be chosen again, once it is mended.
    chooser.value = '';
    if (!file) return;
    void draft.working.run(() =>
      read(file).catch((cause: unknown) => {
        throw new Error(`${file.name} was not imported. ${messageOf(cause)}`, { cause });
      }),
    );
  }
</script>

<button class="button small" type="button" onclick={() => chooser.click()}>
  <Upload />Import a profile
</button>
<input type="file" accept=".yaml,.yml,.json" hidden bind:this={chooser} onchange={choose} />
