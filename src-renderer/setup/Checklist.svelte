<script lang="ts">
  import CheckMark from '../shared/CheckMark.svelte';
  import { counted } from '../shared/format.ts';
  import { Refresh, Spinner } from '../shared/icons.ts';
  import type { Draft } from './draft.svelte.ts';

  /** `isRepeat` is for a robot that is already added, and so was checked before. */
  const { draft, isRepeat = false }: { draft: Draft; isRepeat?: boolean } = $props();
  /** Faults come first, or a short window would hide them and their fixes. */
  const rank = ({ result }: { result: string }) => ['warning', 'failed'].indexOf(result);
  const checks = $derived(draft.diagnosis?.checks.toSorted((a, b) => rank(b) - rank(a)) ?? []);
  const namespaces = $derived(draft.diagnosis?.offered?.namespaces.toSorted() ?? []);
  const count = (wanted: string) => checks.filter(({ result }) => result === wanted).length;

  const verdict = $derived.by(() => {
    if (draft.checking.busy) return { words: 'Checking…' };
    if (!draft.diagnosis) return { words: 'Not checked yet' };
    if (!draft.isChecked) return { words: 'Changed since the check' };
    if (!draft.diagnosis.ok) return { words: `${count('failed')} failed`, colour: 'red' };
    const warnings = count('warning');
    return {
      words: warnings ? `Ready, with ${counted(warnings, 'warning')}` : 'Ready',
      colour: 'green',
    };
  });
</script>

<section class="stack" aria-label="Checklist">
  <div class="row title">
    <h3>Checklist</h3>
    <span class="row grows" role="status">
      <span class={['badge', verdict.colour]}>
        {#if draft.checking.busy}<Spinner class="spins" />{/if}{verdict.words}
      </span>
    </span>
    {#if draft.diagnosis || isRepeat}
      <button class="button small" type="button" onclick={() => draft.check()}>
        <Refresh />Check again
      </button>
    {/if}
  </div>
  <p class="note">Checking only listens. It never moves the robot.</p>

  {#if namespaces.length > 1}
    <fieldset class="row wraps">
      <legend><strong>This bridge holds several robots.</strong> Which is this one?</legend>
      {#each namespaces as namespace (namespace)}
        <label class="row">
          <input
            type="radio"
            name="namespace"
            checked={draft.profile.namespace === namespace}
            onchange={() => draft.pickNamespace(namespace)}
          />
          {namespace || 'No namespace'}
        </label>
      {/each}
    </fieldset>
  {/if}

  {#if checks.length > 0}
    <ul class={{ outdated: draft.checking.busy || !draft.isChecked }} aria-label="Checks">
      {#each checks as { title, result, finding, fix }, index (index)}
        <li class={result}>
          <CheckMark {result} />
          <strong>{title}</strong>
          <div>
            <p class="note">{finding}</p>
            {#if fix}<p class="fix"><strong>Fix:</strong> {fix}</p>{/if}
          </div>
        </li>
      {/each}
    </ul>
  {/if}
</section>

<style>
  section {
    gap: 2px;
  }
  .title {
    min-height: 28px;
  }
  fieldset.row {
    gap: 6px 18px;
    margin: 8px 0 2px;
    padding: 9px 11px;
    border: 0;
    border-radius: var(--radius);
    background: var(--blue-wash);
  }
  legend {
    float: left;
    width: 100%;
    padding: 0;
  }
  ul {
    margin-top: 6px;
  }
  .outdated {
    filter: grayscale(1);
  }
  li {
    display: grid;
    grid-template-columns: auto 98px minmax(0, 1fr);
    gap: 8px;
    padding: 5px 0;
    border-top: 1px solid var(--line);
    line-height: 18px;
  }
  .warning .note {
    color: var(--amber);
  }
  .failed .note {
    color: var(--red);
  }
  .fix {
    font-size: 12px;
  }
</style>
