/** One entry of the flat arrays that the API's trees are made of. */
export type TreeItem = {
  id: string;
  pId: string;
  name: string;
  title: string;
  isParent: boolean;
  open?: boolean;
  iconSkin?: string;
  chkDisabled?: boolean;
  meta: {
    type: string;
    data?: {
      id?: string;
      key?: string;
      value?: string;
      protocols?: string[];
      [other: string]: string | string[] | undefined;
    };
  };
};
