import { Bundle, type BundleProps } from './bundle';
import { Target, type TargetProps } from './target';

/** The props of {@link Testing.bundle}: those of a bundle, and what its two targets should have besides. */
export interface TestingBundleProps extends BundleProps {
  /**
   * Props for the target `dev`, such as `previews`.
   *
   * @default - development mode, and the default target
   */
  readonly dev?: TargetProps;

  /**
   * Props for the target `prod`.
   *
   * @default - production mode, with the root path that this mode asks for
   */
  readonly prod?: TargetProps;
}

/** Help for testing a construct by itself. */
export class Testing {
  /**
   * A bundle named `test`, with the targets `dev` and `prod`.
   *
   * It looks at no files, so a path that the construct's user would supply need not exist. Assets and other generated
   * files are still read by the rules. It can be validated, resolved and rendered, but not written.
   *
   * @example
   * const bundle = Testing.bundle();
   * new CopyJob(bundle, 'orders', { notebook: './src/copy.py' });
   * expect(bundle.validate()).toEqual([]);
   */
  static bundle(props: TestingBundleProps = {}): Bundle {
    const { dev, prod, ...own } = props;
    const bundle = new Bundle('test', own);
    bundle._seesNoFiles = true;
    const workspace = { rootPath: '/Workspace/Production/.bundle/${bundle.name}/${bundle.target}' };
    new Target(bundle, 'dev', { mode: 'development', default: !prod?.default, ...dev });
    new Target(bundle, 'prod', { mode: 'production', ...prod, workspace: { ...workspace, ...prod?.workspace } });
    return bundle;
  }

  private constructor() {}
}
